import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The system's Chromium if there is one, and otherwise the one that Playwright installed.
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);

export default {
  testDir: "tests",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    baseURL: "http://127.0.0.1:4183",
    launchOptions: { executablePath },
    serviceWorkers: "block",
    locale: "en-US",
    timezoneId: "UTC",
  },
  webServer: { command: "vite preview --host 127.0.0.1 --port 4183 --strictPort", port: 4183 },
};
