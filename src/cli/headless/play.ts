import { toMicros } from "../../core/clock.ts";
import { pathTo } from "../../core/problems.ts";
import type { World } from "../../model/world.ts";
import type { Command } from "../../standalone/command.ts";
import type { ClockReadings, FullRecording, Recording } from "../../standalone/recording.ts";
import { isRestore, type Restore } from "../../standalone/restore.ts";
import { Scene, type SceneOptions } from "../../standalone/scene.ts";
import { HealthCheck } from "../health/health-check.ts";
import { Progress } from "../progress.ts";
import { EventFile } from "./event-file.ts";
import { Tally } from "./tally.ts";

/** How far a command makes scene time jump. Only `loadSave` and `restore` do. It has not been validated yet. */
function jumpOf({ t, command }: { t: number; command: Command | Restore }): number {
  const to = command?.type === "loadSave" ? command.body?.t : isRestore(command) ? command.t : undefined;
  return typeof to === "number" ? to - t : 0;
}

/** Trims or extends a recording, so that the scene runs for `seconds` in all. */
export function withDuration(
  { version = 1, commands, wallClock }: Recording & ClockReadings,
  seconds: number,
): FullRecording {
  const kept: Recording["commands"] = [];
  let until = toMicros(seconds);
  for (const entry of commands) {
    if (entry.t > until) break;
    kept.push(entry);
    until = toMicros(until + jumpOf(entry));
  }
  return { version, commands: kept, until, wallClock };
}

interface PlayOptions {
  eventsFile?: string;
  now?: number;
  /** Only for a recording with no commands, since a replay calls no handler. */
  orders?: SceneOptions["orders"];
}

/** Runs a world through a recording, and keeps no events in memory. */
export async function play(world: World, recording: FullRecording, { eventsFile, now, orders }: PlayOptions) {
  const tally = new Tally(() => scene.interrupts().history);
  const seconds = toMicros(recording.commands.reduce((left, entry) => left - jumpOf(entry), recording.until));
  const health = new HealthCheck(world, seconds);
  const progress = new Progress(seconds);
  const file = eventsFile === undefined ? undefined : new EventFile(eventsFile);
  let jumped = 0;
  const scene: Scene = new Scene(
    world,
    { keepEvents: 0, now, orders, env: process.env },
    {
      tracer: health,
      wallClock: recording.wallClock,
      onEvent(event) {
        tally.add(event);
        health.coverage.add(event);
        file?.add(event);
        progress.show(event.t - jumped);
      },
      onLoad(before) {
        tally.jump(before, scene.t, scene.agents());
        health.restart();
        jumped += scene.t - before;
      },
      onHandlerError({ name, agent }, error) {
        tally.addError({ t: scene.t, agent, at: pathTo("orders", name), message: String(error) });
      },
    },
  );
  try {
    if (orders) await scene.advanceAsync(recording.until);
    else scene.replay(recording);
    // A hosted recording is only a part of a scene's life, so what did not run in it may have run at another time.
    const isPart = isRestore(recording.commands[0]?.command);
    const problems = health.finish().filter(({ code }) => !(isPart && code === "NeverRan"));
    return { tally, summary: scene.summary(), seconds, problems };
  } finally {
    progress.clear();
    file?.close();
  }
}
