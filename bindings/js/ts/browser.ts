import init from "../generated/wodloop.js";

await init();

export * from "./api.js";
