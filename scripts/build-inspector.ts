// Bundles the inspector's page into one module that the Worker imports, so that a deploy needs no assets setting.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TARGET = join(ROOT, "workers/inspector/files.generated.js");

const read = (...path: string[]) => readFileSync(join(ROOT, ...path), "utf8");

/** The examples that need no game beside them, in the order in which the page offers them. */
const EXAMPLES = ["market-street", "guard", "deathmatch", "units", "homestead"];

const examples = () => Object.fromEntries(EXAMPLES.map((name) => [name, read("examples", name, "world.yaml")]));

async function pageFiles(): Promise<Record<string, string>> {
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: { app: "inspector/main.tsx", style: "inspector/styles/index.css" },
    outdir: "page",
    bundle: true,
    splitting: true,
    minify: true,
    write: false,
    format: "esm",
    target: "es2023",
  });
  return {
    "index.html": read("inspector/index.html"),
    "icon.svg": read("inspector/icon.svg"),
    ...Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text])),
    "examples.json": JSON.stringify(examples()),
  };
}

export async function buildInspector(): Promise<void> {
  const files = JSON.stringify(await pageFiles());
  const version = createHash("sha256").update(files).digest("hex").slice(0, 16);
  const text = `export const version = "${version}";\nexport const files = ${files};\n`;
  // Rewriting an unchanged file would restart `wrangler dev`, and a partial file would break a parallel build.
  if (existsSync(TARGET) && readFileSync(TARGET, "utf8") === text) return;
  const partial = `${TARGET}.${process.pid}`;
  writeFileSync(partial, text);
  renameSync(partial, TARGET);
}

/** Vitest's name for what runs before the tests. */
export const setup = buildInspector;

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildInspector();
