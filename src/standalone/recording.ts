import { z } from "zod";
import { Data, Seconds } from "../../schemas/common.ts";
import { WallClock } from "../../schemas/days.ts";
import { Replayed } from "../../schemas/history.ts";
import { Problems, pathTo } from "../core/problems.ts";
import { isObject } from "../core/value.ts";
import { readDocument } from "../document/read.ts";
import { validate } from "../document/validate.ts";
import type { Command } from "./command.ts";
import { isRestore } from "./restore.ts";

/** What was done to a scene. A recording and its world reproduce the same events. */
export interface Recording {
  /** A hosted scene's recording has version 2. It carries its own worlds, and starts from the state that it gives. */
  version?: 1 | 2;
  /** Each command is applied after the tick at scene time `t`. */
  commands: { t: number; command: Command }[];
  /** The scene time at which the recording ends; by default that of the last command. */
  until?: number;
}

/** A scene with a real clock also records each reading of it, with the time-zone data that the runtime gave. */
export interface ClockReadings {
  wallClock?: WallClock[];
}

export type FullRecording = Required<Recording> & ClockReadings;

const Schema = z.strictObject({
  version: z.literal([1, 2]).default(1),
  commands: z.array(z.strictObject({ t: Seconds, command: Data })),
  until: Seconds.optional(),
  wallClock: z.array(WallClock).optional(),
  ...Replayed.shape,
});

/** Checks a recording's shape and the order of its times. Each command is checked later, when it is applied. */
export function readRecording(source: unknown, now: number): FullRecording {
  const isText = typeof source === "string" || source instanceof Uint8Array;
  const { version, commands, until, wallClock } = validate(Schema, isText ? readDocument(source) : source);
  const problems = new Problems();
  let latest = version === 2 && isRestore(commands[0]?.command) ? 0 : now;
  const checkOrder = (t: number, path: string) => {
    if (t < latest) problems.error(path, `${t} is before ${latest}, and time only moves on; put the times in order`);
    latest = Math.max(latest, t);
  };
  for (const [i, { t, command }] of commands.entries()) {
    checkOrder(t, pathTo("commands", i, "t"));
    // A save or a `restore` brings its own time, which may be earlier.
    if (isRestore(command) || (isObject(command) && command.type === "loadSave")) latest = 0;
  }
  if (until !== undefined) checkOrder(until, "until");
  problems.refuseIfAny();
  return { version, commands: commands as Recording["commands"], until: latest, wallClock };
}
