// What history stores. Every field name here is part of the stored format; see docs/formats.md.

import type { SceneEvent } from "../../schemas/events.ts";

export const HISTORY_VERSION = 1;

/**
 * Why a segment began. After `routine` the scene simply goes on from the segment before. After any other cause it had
 * changed in a way that commands could not replay.
 */
export type Cause = "routine" | "start" | "world" | "save" | "rollback" | "forget" | "wake";

/** A part of a scene's life: one keyframe, and the commands that followed. Times are in scene seconds. */
export interface OpenSegment {
  /** Counts up. */
  id: number;
  /** The segment that the scene came from. After a rollback that is not the one before, so segments make a tree. */
  parent?: number;
  cause: Cause;
  from: number;
  /** The last event before the segment's first. */
  seq: number;
  /** The scene seconds that had been run before the segment, on any branch. Unlike `from`, this never goes back. */
  lived: number;
  /** The ETag of the segment's world. */
  etag: string;
  /** The world was replaced at the segment's end, so the segment holds a copy, which earlier segments share. */
  hasWorld?: true;
  /** The game time at `from`, and the game seconds in a scene second. */
  gameTime: number;
  rate: number;
  /** The size of the segment's records. */
  bytes: number;
}

export interface Segment extends OpenSegment {
  to: number;
  /** A hash of its events, and of the scene at `to`. Null if a replay has already gone another way, and absent if the scene could not run. */
  digest?: number | null;
}

/** `[tick, command]` as JSON. */
export type CommandLine = string;

/** History's part of a checkpoint. The commands in the journal since then belong to the open segment too. */
export interface HistoryRecord {
  version: number;
  nextId: number;
  /** Absent while no history is kept. */
  open?: OpenSegment;
  commands: CommandLine[];
  /** The engine steps that the open segment has taken. */
  steps: number;
  /** Of the open segment's events so far. */
  eventHash: number;
}

export interface Keyframe {
  /** The events of the change that caused the segment, which no replay would emit. */
  events: SceneEvent[];
  checkpoint: string;
}

/** A bucket of the relation archive, as it was when a segment began. */
export type OldBucket = [bucket: number, text: string];
