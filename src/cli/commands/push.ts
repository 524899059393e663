import { Command, InvalidArgumentError } from "commander";
import type { WorldResult } from "../../../schemas/http.ts";
import { TownsfolkError } from "../../client/error.ts";
import type { SceneClient } from "../../client/scene-client.ts";
import { eachScene } from "../each-scene.ts";
import { CliError, EXIT } from "../exit.ts";
import { describeFindings, findingsIn, withLocatedErrors } from "../findings.ts";
import { findWorld, readWorld, type WorldFile } from "../project/world-file.ts";
import { describeRollout, rolloutOf, STOPS_FOLLOWING } from "../rollout.ts";
import { clientAt, type ServerOptions, sceneAt, withServerOptions } from "../server.ts";
import { counted, print, printJson } from "../terminal.ts";

export interface PushOptions {
  signal?: AbortSignal;
  force?: boolean;
  dryRun?: boolean;
  reset?: boolean;
  ifMatch?: string;
}

export const push = withServerOptions(
  new Command("push")
    .description("create a scene from a world, or update it live")
    .argument("[world]", "a YAML, JSON or TypeScript file (default: world.yaml)")
    .option("--prefix <text>", "update every scene whose id starts with this, in place of --scene", prefix)
    .option("--force", "update even if that drops data")
    .option("--reset", "give living agents the starting values that this push edits")
    .option("--dry-run", "say what would happen, and change nothing"),
).action(
  async (named: string | undefined, options: ServerOptions & PushOptions & { prefix?: string }, command: Command) => {
    const { force, dryRun, reset } = options;
    if (options.prefix !== undefined && command.getOptionValueSource("scene") === "cli") {
      throw new CliError("give --scene or --prefix, not both", EXIT.usage);
    }
    const world = await readWorld(findWorld(named));
    if (options.prefix === undefined) {
      const result = await pushWorld(sceneAt(options), world, { force, dryRun, reset });
      const note = result.changed && result.bundled ? `\nThe Worker bundles a world for it. ${STOPS_FOLLOWING}` : "";
      return options.json ? printJson(result) : print(describePush(world, result, dryRun) + note);
    }
    // `ifMatch` keeps a scene that is deleted meanwhile from being made again.
    const push = (scene: SceneClient) => applyWorld(scene, world, { force, dryRun, reset, ifMatch: "*" });
    const visits = await withLocatedErrors(world, () => eachScene(clientAt(options), options.prefix as string, push));
    if (visits.length === 0) throw new CliError(`no scene's id starts with "${options.prefix}"`);
    const rollout = rolloutOf(visits);
    if (rollout.refused.length > 0) process.exitCode = EXIT.refused;
    return options.json ? printJson(rollout) : print(describeRollout(world, rollout, dryRun));
  },
);

/** An unset variable in a script must not push one world over every scene. */
function prefix(text: string): string {
  if (text === "") throw new InvalidArgumentError("Give at least one character.");
  return text;
}

async function applyWorld(
  scene: SceneClient,
  world: WorldFile,
  { reset, ...options }: PushOptions,
): Promise<WorldResult> {
  const result = await scene.put(world.text, options);
  const unapplied = result.warnings.filter(({ code }) => code === "StartingValueNotApplied");
  if (!reset || options.dryRun || unapplied.length === 0) return result;
  await scene.patch({ reset: unapplied.map(({ path }) => path) });
  return { ...result, warnings: result.warnings.filter((warning) => !unapplied.includes(warning)) };
}

export const pushWorld = (scene: SceneClient, world: WorldFile, options: PushOptions): Promise<WorldResult> =>
  withLocatedErrors(world, () =>
    applyWorld(scene, world, options).catch((error) => {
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
