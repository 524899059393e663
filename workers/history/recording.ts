import type { SpanQuery } from "../../schemas/history.ts";
import type { Clock } from "../../src/core/clock.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Stretch } from "./branch.ts";
import type { Reading } from "./reading.ts";
import type { Replay } from "./replay.ts";

/**
 * A span of time as a recording, in pieces of JSON. It opens with a `restore` command, and has another wherever the scene
 * changed in a way that commands could not replay.
 */
export async function recordingOf(reading: Reading, query: SpanQuery): Promise<string[]> {
  const { branch, replayer } = reading;
  const { from = branch.from, to = branch.to } = query;
  const stretches = branch.between(from, to);
  const last = stretches.at(-1) ?? branch.at(from, "from");
  const pieces: string[] = [];
  let length = 0;
  let lastWorld: string | undefined;
  let clock!: Clock;

  function add(t: number, command: string): void {
    pieces.push(`${pieces.length > 0 ? "," : ""}\n{"t":${t},"command":${command}}`);
    length += command.length;
    if (length <= HOST_LIMITS.recordingLength) return;
    const fix = `ask for a shorter time, such as up to ${Math.floor(t) - 1} s`;
    throw new Refusal("tooLarge", `a recording may be at most ${HOST_LIMITS.recordingLength} characters; ${fix}`);
  }

  function addRestore(stretch: Stretch, { scene, opening }: Replay, t: number): void {
    const world = stretch.etag === lastWorld ? "" : `"world":${replayer.worldTextOf(stretch, "json")},`;
    const events = JSON.stringify(opening.filter((event) => event.t === scene.t && event.t >= from));
    add(
      t,
      `{"type":"restore","t":${scene.t},${world}"events":${events},"checkpoint":${JSON.stringify(scene.checkpoint())}}`,
    );
    lastWorld = stretch.etag;
  }

  for (const [i, stretch] of stretches.entries()) {
    const previous = stretches[i - 1];
    let applied = 0;
    if (!previous || stretch.cause !== "routine" || stretch.parent !== previous.id) {
      const replay = replayer.start(stretch);
      // The recording starts a tick early, so that playing it emits the events at `from` too.
      clock = replay.scene.world.clock;
      if (from > stretch.from) await replayer.run(replay, clock.secondsIn(clock.ticksIn(from) - 1));
      addRestore(stretch, replay, previous?.until ?? 0);
      applied = replay.applied;
    }
    for (const line of replayer.commandsOf(stretch).slice(applied)) {
      const split = line.indexOf(",");
      const t = clock.secondsIn(Number(line.slice(1, split)));
      if (t <= stretch.until) add(t, line.slice(split + 1, -1));
    }
    // A long recording is only copied, not replayed, so its later stretches go unchecked.
    if (reading.work < HOST_LIMITS.pageSteps) await reading.check(stretch);
  }
  const until = clock.secondsIn(clock.tickAt(last.until));
  const head = JSON.stringify({ version: 2, until, ...reading.replayed }).slice(0, -1);
  return [`${head},"commands":[`, ...pieces, "\n]}\n"];
}
