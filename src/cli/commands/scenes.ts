import { Command } from "commander";
import { eachScene } from "../each-scene.ts";
import { clientAt, type ServerOptions, withUrlOptions } from "../server.ts";
import { counted, print, printJson, table } from "../terminal.ts";

export const scenes = withUrlOptions(
  new Command("scenes")
    .description("wake each scene, and say which are not on the world that the Worker bundles")
    .option("--prefix <text>", "only the scenes whose ids start with this")
    .option("--outdated", "leave out the scenes that are up to date"),
).action(async (options: Omit<ServerOptions, "scene"> & { prefix?: string; outdated?: boolean }) => {
  const visits = await eachScene(clientAt(options), options.prefix ?? "", async (scene) => {
    const { agents, outdated = null } = await scene.get();
    return { agents, outdated };
  });
  const all = visits.map(({ id, ...visit }) =>
    "result" in visit ? { id, ...visit.result } : { id, agents: null, outdated: visit.error.message },
  );
  const outdated = all.filter((scene) => scene.outdated !== null);
  const shown = options.outdated ? outdated : all;
  if (options.json) return printJson({ scenes: shown });
  const rows = shown.map(({ id, agents, outdated }) => [
    id,
    agents === null ? "" : counted(agents, "agent"),
    outdated ?? "",
  ]);
  print(`${table(rows)}\n${counted(all.length, "scene")}, ${outdated.length} outdated`);
});
