// The service worker. It keeps the files of one build, which then serve with or without a network.

declare const self: ServiceWorkerGlobalScope;
/** The build puts these in. */
declare const FILES: string[];
declare const VERSION: string;

const family = `wodloop ${self.registration.scope} `;
const name = family + VERSION;

async function fill(): Promise<void> {
  const cache = await caches.open(name);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  // An open page has loaded all that it needs to run a workout, so a newer build cannot break it.
  await self.skipWaiting();
}

async function dropOlder(): Promise<void> {
  for (const other of await caches.keys())
    if (other.startsWith(family) && other !== name) await caches.delete(other);
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const kept = await caches.match(request, {
    cacheName: name,
    ignoreSearch: true,
    ignoreVary: true,
  });
  if (kept !== undefined) return kept;
  const response = await fetch(request);
  // An engine that is downloaded on demand is kept from then on.
  if (response.ok && request.url.endsWith(".wasm"))
    await (await caches.open(name)).put(request, response.clone()).catch(() => {});
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(fill()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export type {};
