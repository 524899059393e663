import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inject } from "vitest";
import { execute, start } from "./processes.ts";

export const TEMPLATE_WORLD = readFileSync("template/world.yaml", "utf8");

/** A user's folder, in which the built package is installed. */
export function project(files = {}, env = {}) {
  const cwd = mkdtempSync(join(inject("stage"), "project-"));
  const bin = (path, args) => [process.execPath, [join(inject("stage"), "node_modules", path), ...args], { cwd, env }];
  const write = (name, contents) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    const isData = typeof contents === "object" && !Buffer.isBuffer(contents);
    writeFileSync(join(cwd, name), isData ? JSON.stringify(contents) : contents);
  };
  for (const [name, contents] of Object.entries(files)) write(name, contents);
  const townsfolk = (...args) => execute(...bin("townsfolk/dist/cli.js", args));
  return {
    cwd,
    write,
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    has: (name) => existsSync(join(cwd, name)),
    townsfolk,
    json: async (...args) => JSON.parse((await townsfolk(...args, "--json")).out),
    start: (...args) => start(...bin("townsfolk/dist/cli.js", args)),
    node: (...args) => execute(process.execPath, args, { cwd, env }),
    tsc: (...args) => execute(...bin("typescript/bin/tsc", args)),
    vitest: () => execute(...bin("vitest/vitest.mjs", ["run"])),
  };
}
