import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";

const { outputFiles, metafile } = await build({
  entryPoints: ["src/client/index.ts"],
  platform: "browser",
  format: "esm",
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
});

test("the client is under 15 KB gzipped", () => {
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(15_000);
});

test("it takes only types from the schemas, and only partysocket from outside", () => {
  const outside = Object.keys(metafile.inputs).filter((file) => !/^src\/(client|core)\//.test(file));
  expect(outside).toEqual([expect.stringContaining("node_modules/partysocket/")]);
});
