import { Command } from "commander";
import type { WorldResult } from "../../../schemas/http.ts";
import { TownsfolkError } from "../../client/error.ts";
import type { SceneClient } from "../../client/scene-client.ts";
import { CliError, EXIT } from "../exit.ts";
import { describeFindings, findingsIn, withLocatedErrors } from "../findings.ts";
import { findWorld, readWorld, type WorldFile } from "../project/world-file.ts";
import { type ServerOptions, sceneAt, withServerOptions } from "../server.ts";
import { counted, print, printJson } from "../terminal.ts";

export interface PushOptions {
  signal?: AbortSignal;
  force?: boolean;
  dryRun?: boolean;
  reset?: boolean;
}

export const push = withServerOptions(
  new Command("push")
    .description("create a scene from a world, or update it live")
    .argument("[world]", "a YAML, JSON or TypeScript file (default: world.yaml)")
    .option("--force", "update even if that drops data")
    .option("--reset", "give living agents the starting values that this push edits")
    .option("--dry-run", "say what would happen, and change nothing"),
).action(async (named: string | undefined, options: ServerOptions & PushOptions) => {
  const { force, dryRun, reset } = options;
  const world = await readWorld(findWorld(named));
  const result = await pushWorld(sceneAt(options), world, { force, dryRun, reset });
  if (options.json) printJson(result);
  else print(describePush(world, result, dryRun));
});

export async function pushWorld(
  scene: SceneClient,
  world: WorldFile,
  { reset, ...options }: PushOptions,
): Promise<WorldResult> {
  const result = await putWorld(scene, world, options);
  const unapplied = result.warnings.filter(({ code }) => code === "StartingValueNotApplied");
  if (!reset || options.dryRun || unapplied.length === 0) return result;
  await scene.patch({ reset: unapplied.map(({ path }) => path) });
  return { ...result, warnings: result.warnings.filter((warning) => !unapplied.includes(warning)) };
}

const putWorld = (scene: SceneClient, world: WorldFile, options: PushOptions): Promise<WorldResult> =>
  withLocatedErrors(world, () =>
    scene.put(world.text, options).catch((error) => {
      if (!(error instanceof TownsfolkError && error.status === 409 && error.errors.length > 0)) throw error;
      const message = `${world.file} would drop data, so nothing was changed; \`townsfolk push --force\` drops it`;
      throw new CliError(message, EXIT.refused, findingsIn(world, error.errors));
    }),
  );

export function describePush(world: WorldFile, result: WorldResult, dryRun = false): string {
  const { id, changed, agents, restarted, dropped, warnings } = result;
  const verdict = !changed ? "is already in" : dryRun ? "would be applied to" : "is applied to";
  const restarts = restarted.length > 0 ? `, ${restarted.length} starting a step again` : "";
  return [
    describeFindings(findingsIn(world, warnings)),
    ...dropped.map(({ path, message }) => `${dryRun ? "Would drop" : "Dropped"} ${path}: ${message}\n`),
    `${world.file} ${verdict} the scene "${id}" (${counted(agents, "agent")}${restarts})`,
  ].join("");
}
