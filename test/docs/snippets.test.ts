// Compiles the manual's ```ts blocks against the built package. A block sees the earlier ones of its page.
import { expect, test } from "vitest";
import { project } from "../package/project.ts";
import { GIVEN, MODULES } from "./given.ts";
import { blocksOf, PAGES } from "./pages.ts";

const IMPORT = /^import (type )?(?:\{([^}]*)\}|(\w+|\* as \w+)) from (".*");.*$/gm;

/** One import for each name, so that a page may import it twice. */
const importsIn = (code) =>
  [...code.matchAll(IMPORT)].flatMap(([, type = "", names, whole, from]) =>
    whole
      ? `import ${whole} from ${from};`
      : names.match(/\w[\w ]*\w|\w/g).map((name) => `import { ${type}${name} } from ${from};`),
  );

/** Each block opens a scope inside the last and keeps its lines, so an error's line is the page's. */
function moduleOf(page) {
  const blocks = blocksOf("ts", [page]);
  const lines = [];
  for (const { line, code } of blocks) {
    const body = code
      .replace(IMPORT, (statement) => statement.replace(/.+/g, ""))
      .replace(/^export default /gm, "void ")
      .replace(/^export /gm, "");
    for (const [i, text] of `{\n${body}`.split("\n").entries()) lines[line - 1 + i] = text;
  }
  const imports = new Set(blocks.flatMap(({ code }) => importsIn(code)));
  return [...lines, "}".repeat(blocks.length), ...imports, GIVEN[page.file] ?? "", "export {};"].join("\n");
}

const compilerOptions = {
  target: "ES2023",
  module: "ESNext",
  moduleResolution: "Bundler",
  lib: ["ES2023", "DOM"],
  types: ["@cloudflare/workers-types", "node"],
  allowImportingTsExtensions: true,
  strict: true,
  skipLibCheck: true,
  noEmit: true,
};

test("every TypeScript snippet in the manual compiles", async () => {
  const modules = Object.fromEntries(PAGES.map((page) => [`${page.file}.ts`, moduleOf(page)]));
  const { code, out } = await project({
    ...modules,
    "modules.d.ts": MODULES,
    "tsconfig.json": { compilerOptions },
  }).tsc();
  expect(out).toBe("");
  expect(code).toBe(0);
});
