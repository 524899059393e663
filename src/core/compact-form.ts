import type { Point } from "../../schemas/common.ts";
import type { WalkAnchor } from "../../schemas/views.ts";
import { toMicros } from "./clock.ts";

// What the server and the client must agree on for the compact form of the socket protocol. docs/protocol.md has the rules.

export const PLAIN_PROTOCOL = "townsfolk.v1";
export const COMPACT_PROTOCOL = "townsfolk.v2";

/** A number is a run of steps from the point before: ten times their count, plus the index of their direction. */
export type CompactPath = (Point | number)[];

/** In order of facing, from 0° to 315°. */
export const DIRECTIONS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
] as const;

export const timeOfTick = (tick: number, tickSeconds: number): number => toMicros(tick * tickSeconds);

/** The fields that an action leaves out when they have these values. `walk` is the one in the same record or patch. */
export const actionDefaults = (walk: WalkAnchor | null | undefined, t: number, tickSeconds: number) => ({
  since: t,
  path: walk?.path ?? null,
  speed: walk?.speed ?? null,
  departed: walk ? timeOfTick(walk.departed, tickSeconds) : null,
});
