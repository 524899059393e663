// Before the tests: lays the built package out as npm would install it, with our own node_modules beside it.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import manifest from "../../package.json";
import { buildPackage } from "../../scripts/build-package.ts";

export default async function setup({ provide }) {
  const stage = realpathSync(mkdtempSync(join(tmpdir(), "townsfolk-stage-")));
  const installed = join(stage, "node_modules/townsfolk");
  mkdirSync(installed, { recursive: true });
  for (const name of readdirSync("node_modules").filter((each) => !each.startsWith("."))) {
    symlinkSync(resolve("node_modules", name), join(stage, "node_modules", name), "junction");
  }
  for (const part of ["package.json", ...manifest.files.filter((each) => each !== "dist")]) {
    cpSync(part, join(installed, part), { recursive: true });
  }
  await buildPackage(join(installed, "dist"));
  provide("stage", stage);
  return () => rmSync(stage, { recursive: true, force: true });
}
