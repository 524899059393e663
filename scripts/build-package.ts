// Builds dist/, which is what the package ships: the entries with their types, and the command line.
import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { buildInspector } from "./build-inspector.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TSC = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");

export const ENTRIES = {
  index: "src/index.ts",
  worker: "workers/townsfolk.ts",
  client: "src/client/index.ts",
  testing: "src/testing/index.ts",
  cli: "src/cli/main.ts",
};

/** navcat cannot be loaded by `require`, which is how tsx loads this package in a CommonJS project. */
const BUNDLED = ["navcat", "mathcat"];

export async function buildPackage(outdir: string): Promise<void> {
  await buildInspector();
  await build({
    absWorkingDir: ROOT,
    entryPoints: ENTRIES,
    outdir,
    chunkNames: "shared-[hash]",
    bundle: true,
    // The entries share one engine, so that `instanceof Refusal` holds across them.
    splitting: true,
    packages: "external",
    alias: Object.fromEntries(BUNDLED.map((name) => [name, `./node_modules/${name}/dist/index.js`])),
    platform: "neutral",
    target: "es2023",
  });
  for (const name of BUNDLED)
    copyFileSync(join(ROOT, "node_modules", name, "LICENSE"), join(outdir, `LICENSE-${name}`));
  execFileSync(process.execPath, [TSC, "-p", "tsconfig.build.json", "--outDir", join(outdir, "types")], {
    cwd: ROOT,
    stdio: "inherit",
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  await buildPackage(join(ROOT, "dist"));
}
