import { Command } from "commander";
import type { HistoryView, Replayed } from "../../../schemas/history.ts";
import type { Why } from "../../../schemas/why.ts";
import { gameTimeAt, sceneTimeOf } from "../../clock/spans.ts";
import * as parse from "../arguments.ts";
import { CliError, EXIT } from "../exit.ts";
import { checkReplaceable, replaceFile } from "../files.ts";
import { type ServerOptions, sceneAt, withServerOptions } from "../server.ts";
import { counted, print, printError, printJson } from "../terminal.ts";
import { printTravellers } from "./saves.ts";

const TIME = 'game time ("day 3 14:00", or "14:00" for the latest) or scene seconds (90s)';

const labelOf = ({ spans }: HistoryView, t: number) => `${gameTimeAt(spans, t)} (${t} s)`;

function sceneTime(history: HistoryView, flag: string, time: parse.Time): number {
  if (history.off) throw new CliError(`this scene keeps no history: ${history.off}`);
  const t = typeof time === "number" ? time : sceneTimeOf(history.spans, time);
  if (t !== undefined) return t;
  const kept = `from ${labelOf(history, history.from)} to ${labelOf(history, history.to)}`;
  throw new CliError(`${flag}: ${time} is not kept; the history runs ${kept}`);
}

function warnIfDifferent({ replayDiffers }: Replayed): void {
  if (replayDiffers)
    printError("warning: the deployed code replays this time differently, so this may not be what happened");
}

export const history = withServerOptions(
  new Command("history").description("show how far back a scene can be read and rolled back"),
).action(async (options: ServerOptions) => {
  const kept = await sceneAt(options).history();
  if (options.json) return printJson(kept);
  if (kept.off) return print(`The scene "${options.scene}" keeps no history: ${kept.off}`);
  const size = `${Math.ceil(kept.bytes / 1024).toLocaleString("en")} KB`;
  print(`Kept from ${labelOf(kept, kept.from)} to ${labelOf(kept, kept.to)}, in ${size}`);
  for (const { from } of kept.worlds.slice(1)) print(`The world changed at ${labelOf(kept, from)}`);
  for (const { id, cause, from, to } of kept.undo)
    print(`A ${cause} took it from ${from} s to ${to} s; to undo that: townsfolk rollback --undo ${id}`);
});

export const why = withServerOptions(
  new Command("why")
    .description("explain what an agent is doing, or was doing")
    .argument("<agent>", "the agent's id", parse.id)
    .option("--at <time>", TIME, parse.time),
).action(async (agent: string, options: ServerOptions & { at?: parse.Time }) => {
  const scene = sceneAt(options);
  const kept = await scene.history();
  const at = options.at === undefined ? undefined : sceneTime(kept, "--at", options.at);
  const answer = await scene.agent(agent).why({ at });
  warnIfDifferent(answer);
  if (options.json) return printJson(answer);
  if (at !== undefined) print(`At ${labelOf(kept, at)}:`);
  print(explanationOf(answer, (t) => gameTimeAt(kept.spans, t)));
});

function explanationOf({ summary, election, run, lastAbort, plans }: Why, timeOf: (t: number) => string): string {
  const weights = election?.weights.map(({ behaviour, weight }) => `${behaviour} ${Number(weight.toFixed(2))}`);
  return [
    summary,
    ...(run ? [`  Step ${run.step + 1} of ${run.steps} in ${run.path}`] : []),
    ...(election ? [`  Last election, ${timeOf(election.t)}: ${weights?.join(", ")}`] : []),
    ...(lastAbort ? [`  Last cut short, ${timeOf(lastAbort.t)}: ${lastAbort.cause} (${lastAbort.by})`] : []),
    ...plans.filter(({ status }) => status === "running").map(({ steps }) => `  Plan: ${steps.join(", ")}`),
  ].join("\n");
}

export const recording = withServerOptions(
  new Command("recording")
    .description("download a part of a scene's past, for `run --replay` or a test")
    .argument("[file]", "where to write it (default: standard output)")
    .option("--from <time>", `${TIME} (default: the earliest that is kept)`, parse.time)
    .option("--to <time>", "the same (default: now)", parse.time)
    .option("--force", "replace the file if it exists"),
).action(
  async (
    file: string | undefined,
    options: ServerOptions & { from?: parse.Time; to?: parse.Time; force?: boolean },
  ) => {
    checkReplaceable(file, options.force);
    const scene = sceneAt(options);
    const kept = await scene.history();
    const from = sceneTime(kept, "--from", options.from ?? kept.from);
    const recorded = await scene.recording({ from, to: sceneTime(kept, "--to", options.to ?? kept.to) });
    warnIfDifferent(recorded);
    if (file === undefined) return printJson(recorded);
    replaceFile(file, `${JSON.stringify(recorded)}\n`);
    const commands = recorded.commands.length - 1;
    if (options.json) return printJson({ scene: options.scene, file, from, to: recorded.until, commands });
    print(
      `${file} holds ${labelOf(kept, from)} to ${labelOf(kept, recorded.until)}, with ${counted(commands, "command")}`,
    );
    print(`To play it: townsfolk run --replay ${file}`);
  },
);

export const rollback = withServerOptions(
  new Command("rollback")
    .description("put a scene back as it was, with the world that it had")
    .option("--to <time>", TIME, parse.time)
    .option("--undo <id>", "undo an earlier rollback or loaded save"),
).action(async ({ to, undo, ...options }: ServerOptions & { to?: parse.Time; undo?: string }) => {
  if ((to === undefined) === (undo === undefined)) throw new CliError("give either --to or --undo", EXIT.usage);
  const scene = sceneAt(options);
  const result = await scene.rollback(
    to === undefined ? { undo } : { to: sceneTime(await scene.history(), "--to", to) },
  );
  warnIfDifferent(result);
  if (options.json) return printJson(result);
  print(`The scene "${result.id}" is now at day ${result.clock.day} ${result.clock.time} (${result.t} s)`);
  printTravellers(result.travellers, "then");
  if (result.undo) print(`To undo this: townsfolk rollback --undo ${result.undo}`);
});
