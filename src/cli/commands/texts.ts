import { Command } from "commander";
import { listTexts } from "../../talk/list-texts.ts";
import { loadWorld } from "../../world/load.ts";
import { withLocatedErrors } from "../findings.ts";
import { readExtensions } from "../project/modules.ts";
import { findWorld, readWorld } from "../project/world-file.ts";
import { counted, print, printJson } from "../terminal.ts";

export const texts = new Command("texts")
  .description("list what a world's agents say, with the ids by which to translate it")
  .argument("[world]", "a YAML, JSON or TypeScript file (default: world.yaml)")
  .option("--extensions <file>", "your tasks, functions and behaviours (default: src/extensions.ts)")
  .option("--json", "print JSON")
  .action(async (named: string | undefined, options: { extensions?: string; json?: boolean }) => {
    const file = findWorld(named);
    const world = await readWorld(file);
    const extensions = await readExtensions(options.extensions, file);
    const { definition } = await withLocatedErrors(world, () => loadWorld(world.document, extensions));
    const all = listTexts(definition);
    if (options.json) return printJson({ texts: all });
    const rows = all.map(({ id, text }) => `${id} ${JSON.stringify(text)}\n`);
    print(`${rows.join("")}${file}: ${counted(all.length, "text")}`);
  });
