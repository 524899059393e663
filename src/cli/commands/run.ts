import { Command, InvalidArgumentError } from "commander";
import type { Json } from "../../../schemas/common.ts";
import { unknownName } from "../../core/suggest.ts";
import { equal, isObject } from "../../core/value.ts";
import { readRecording } from "../../standalone/recording.ts";
import { isRestore } from "../../standalone/restore.ts";
import { loadWorld } from "../../world/load.ts";
import { repeatable } from "../arguments.ts";
import { CliError, EXIT } from "../exit.ts";
import { readBytes } from "../files.ts";
import { findingsIn, withLocatedErrors } from "../findings.ts";
import { type Duration, duration } from "../headless/duration.ts";
import { play, withDuration } from "../headless/play.ts";
import { describeRun, type RunReport } from "../headless/report.ts";
import type { AgentTime } from "../headless/time-sheet.ts";
import { readExtensions } from "../project/modules.ts";
import { findWorld, readWorld } from "../project/world-file.ts";
import { print, printError, printJson } from "../terminal.ts";

interface Options {
  for?: Duration;
  replay?: string;
  seed?: string;
  now?: number;
  events?: string;
  agent?: string[];
  extensions?: string;
  strict?: boolean;
  json?: boolean;
}

export const run = new Command("run")
  .description("run a world with no server, sum up what happened, and say what went wrong")
  .argument("[world]", "a YAML, JSON or TypeScript file (default: world.yaml)")
  .option("--for <time>", "game time (1d, 8h, 2h30m) or scene seconds (90s) (default: 1d, or the replay)", duration)
  .option("--replay <file>", "apply a recording's commands, each at its time")
  .option("--seed <seed>", "in place of the world's own")
  .option("--now <instant>", "when a real clock starts, as in 2026-03-07T09:00Z (default: the present)", instant)
  .option("--events <file>", "write every event to this .jsonl file", jsonLinesFile)
  .option("--agent <id>", "show only this agent's time (repeatable)", repeatable)
  .option("--extensions <file>", "your tasks, functions, behaviours and order handlers (default: src/extensions.ts)")
  .option("--strict", "fail if there is any finding")
  .option("--json", "print JSON")
  .action(async (named: string | undefined, options: Options) => {
    const source = await readWorld(findWorld(named));
    const extensions = await readExtensions(options.extensions, source.file);
    const world = await withLocatedErrors(source, () => loadWorld(seeded(source.document, options.seed), extensions));

    const replay =
      options.replay === undefined ? undefined : { file: options.replay, bytes: readBytes(options.replay) };
    const recorded = replay
      ? await withLocatedErrors(replay, () => readRecording(replay.bytes, 0))
      : withDuration({ commands: [] }, world.clock.dayLength);
    const recording = options.for ? withDuration(recorded, options.for(world.clock)) : recorded;
    const first: unknown = recording.commands[0]?.command;
    if (isRestore(first) && !equal(first.world as Json, world.document as Json))
      printError(`warning: ${options.replay} plays in the world that it was recorded in, which is not ${source.file}`);
    const playing = { eventsFile: options.events, now: options.now, orders: replay ? undefined : extensions.orders };
    const { tally, summary, seconds, problems } = await withLocatedErrors(replay ?? source, () =>
      play(world, recording, playing),
    );

    const report: RunReport = {
      t: summary.t,
      seconds,
      clock: { day: summary.clock.day, time: summary.clock.time },
      events: tally.events,
      agents: only(options.agent, tally.agentsAt(summary.t)),
      offers: tally.offers,
      findings: findingsIn(source, [...world.warnings, ...tally.errors, ...problems]),
    };
    if (options.json) printJson(report);
    else print(describeRun(source.file, report));
    if (tally.errors.length > 0 || (options.strict && report.findings.length > 0)) process.exitCode = EXIT.refused;
  });

/** The file is replaced without asking, so it must not be a world that was meant as the next argument. */
function jsonLinesFile(name: string): string {
  if (/\.(jsonl|ndjson)$/i.test(name)) return name;
  throw new InvalidArgumentError("Give a name that ends in .jsonl.");
}

/** The offset is required, since a bare time could mean the machine's zone or the world's. */
function instant(text: string): number {
  const ms = /^\d{4}-\d\d-\d\dT.+(Z|[+-]\d\d:\d\d)$/i.test(text) ? Date.parse(text) : Number.NaN;
  if (ms >= 0) return ms;
  throw new InvalidArgumentError("Give a date, a time and an offset, as in 2026-03-07T09:00+09:00.");
}

/** `--seed 7` is the seed that `seed: 7` is. */
const seeded = (document: unknown, seed: string | undefined) =>
  seed === undefined || !isObject(document)
    ? document
    : { ...document, seed: String(Number(seed)) === seed ? Number(seed) : seed };

function only(wanted: string[] | undefined, agents: AgentTime[]): AgentTime[] {
  const ids = agents.map(({ id }) => id);
  const unknown = wanted?.find((id) => !ids.includes(id));
  if (unknown !== undefined) throw new CliError(`--agent: ${unknownName("agent", unknown, ids)}`, EXIT.usage);
  return agents.filter(({ id }) => wanted?.includes(id) ?? true);
}
