import { resolve } from "node:path";
import { Command } from "commander";
import { CliError, EXIT } from "../exit.ts";
import { replaceFile } from "../files.ts";
import { findWorld, readWorld } from "../project/world-file.ts";
import { print, printJson } from "../terminal.ts";

export const bake = new Command("bake")
  .description("write a world as one JSON file, with its levels baked, for a Worker or a test to import")
  .argument("[world]", "a YAML, JSON or TypeScript file (default: world.yaml)")
  .option("--out <file>", "where to write it", "world.baked.json")
  .option("--json", "print JSON")
  .action(async (named: string | undefined, { out, json }: { out: string; json?: boolean }) => {
    const file = findWorld(named);
    if (resolve(out) === resolve(file)) throw new CliError("--out names the world itself; choose another", EXIT.usage);
    const { document } = await readWorld(file);
    replaceFile(out, `${JSON.stringify(document)}\n`);
    if (json) printJson({ file: out });
    else print(`Wrote ${out}`);
  });
