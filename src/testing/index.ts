// The `townsfolk/testing` entry. Every name here is a promise; test/package/exports.test.ts lists them.
export { startWorker, type TestWorker, type TestWorkerOptions } from "./start-worker.ts";
