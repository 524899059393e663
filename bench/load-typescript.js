// Runs TypeScript as a production bundle would. tsx names every closure as it is made, which would skew the timings.
import { readFile } from "node:fs/promises";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";
import { transform } from "esbuild";

if (isMainThread) register(import.meta.url);

export async function load(url, context, next) {
  if (!url.endsWith(".ts")) return next(url, context);
  const { code } = await transform(await readFile(new URL(url), "utf8"), { loader: "ts", target: "es2023" });
  return { format: "module", source: code, shortCircuit: true };
}
