import { Command } from "commander";
import type { Save } from "../../../schemas/save.ts";
import type { Travellers } from "../../../schemas/travel.ts";
import { readDocument } from "../../document/read.ts";
import { checkReplaceable, readBytes, replaceFile } from "../files.ts";
import { withLocatedErrors } from "../findings.ts";
import { type ServerOptions, sceneAt, withServerOptions } from "../server.ts";
import { counted, print, printJson } from "../terminal.ts";

export const save = withServerOptions(
  new Command("save")
    .description("export a scene's time, agents, entities and blackboards")
    .argument("[file]", "where to write it (default: standard output)")
    .option("--force", "replace the file if it exists"),
).action(async (file: string | undefined, options: ServerOptions & { force?: boolean }) => {
  checkReplaceable(file, options.force);
  const saved = await sceneAt(options).save();
  if (file === undefined) return printJson(saved);
  replaceFile(file, `${JSON.stringify(saved)}\n`);
  const { scene, json } = options;
  const agents = saved.agents.length;
  if (json) printJson({ scene, file, t: saved.t, agents });
  else print(`The scene "${scene}" is saved in ${file} (${counted(agents, "agent")}, at ${saved.t} s)`);
});

export const load = withServerOptions(
  new Command("load").description("replace a scene's state with a save").argument("<file>", "a file from `save`"),
).action(async (file: string, options: ServerOptions) => {
  const bytes = readBytes(file);
  const scene = await withLocatedErrors({ file, bytes }, () => sceneAt(options).loadSave(readDocument(bytes) as Save));
  if (options.json) return printJson(scene);
  print(`${file} is loaded into the scene "${scene.id}" (${counted(scene.agents, "agent")}, at ${scene.t} s)`);
  // A server of 0.1.0 does not report travellers.
  if (scene.travellers) printTravellers(scene.travellers);
});

export function printTravellers({ kept, leftOut }: Travellers, since = "the save"): void {
  if (kept.length > 0) print(`Kept, having travelled since ${since}: ${kept.join(", ")}`);
  if (leftOut.length > 0) print(`Left out, being in other scenes now: ${leftOut.join(", ")}`);
}
