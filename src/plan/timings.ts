import type { JsonObject } from "../../schemas/common.ts";
import type { Timing } from "../../schemas/plans.ts";
import { distance, distanceToBox, NOISE } from "../core/geometry.ts";
import { type Body, distanceOutside, Entity } from "../model/body.ts";
import type { Change, Mapping } from "../model/mapping.ts";
import type { Turn } from "../model/turn.ts";

/** How far a running mapping has got. */
export interface Progress {
  phase: "ready" | "walking" | "doing";
  /** Own tick at which its `do` began. */
  began: number;
  /** The timings of the target's volumes that the agent is in. */
  inside: Timing[];
  /** A change with `stop` was skipped. */
  stopped: boolean;
}

/** An agent touches what is within half a tile of it. */
const TOUCH = 0.5;

const CONTACTS = ["triggerEnter", "collisionEnter"] as const;

function make(turn: Turn, progress: Progress, change: Change): void {
  const { owner } = change;
  // A mapping may have used up its own target.
  const isOrphan = owner !== null && !turn.find((turn.context.locals as JsonObject)[owner] as string);
  const isMade = !isOrphan && turn.passes(change.when) && turn.work(change.make);
  if (!isMade && change.stop) progress.stopped = true;
}

export function fire(turn: Turn, mapping: Mapping, progress: Progress, timing: Timing): void {
  for (const change of mapping.changes) {
    if (change.timing === timing && (!progress.stopped || timing === "interrupt")) make(turn, progress, change);
  }
}

/** `repeating` and `afterMinutes`. */
export function fireTimed(turn: Turn, mapping: Mapping, progress: Progress): void {
  const elapsed = turn.now - progress.began;
  for (const change of mapping.changes) {
    const { timing, ticks } = change;
    if (progress.stopped || (timing !== "repeating" && timing !== "afterMinutes")) continue;
    const repeats = timing === "repeating";
    if (repeats ? elapsed > 0 && elapsed % ticks === 0 : elapsed === ticks) make(turn, progress, change);
    if (repeats || elapsed < ticks) turn.wakeIn(repeats ? ticks - (elapsed % ticks) : ticks - elapsed);
  }
}

/** The timings that the game may signal. A walk's animation is not the mapping's. */
export function fireSignalled(turn: Turn, mapping: Mapping, progress: Progress): void {
  for (const { name } of turn.delivered) {
    const counts = name === "animationEvent" ? progress.phase === "doing" : CONTACTS.some((each) => each === name);
    if (counts) fire(turn, mapping, progress, name as Timing);
  }
}

export function fireContacts(turn: Turn, mapping: Mapping, progress: Progress, target: Body): void {
  for (const timing of CONTACTS) {
    if (!mapping.changes.some((change) => change.timing === timing)) continue;
    const isInside = gapTo(turn, target, timing, mapping.target?.reach ?? 0) <= NOISE;
    if (isInside === progress.inside.includes(timing)) continue;
    progress.inside = isInside ? [...progress.inside, timing] : progress.inside.filter((each) => each !== timing);
    if (isInside) fire(turn, mapping, progress, timing);
  }
}

function gapTo(turn: Turn, target: Body, timing: (typeof CONTACTS)[number], reach: number): number {
  const { here } = turn;
  const at = turn.positionOf(target);
  const shape = target instanceof Entity ? turn.stage.shapeOf(target) : undefined;
  if (timing === "collisionEnter") return distanceToBox(here, at, shape?.size ?? [0, 0]) - TOUCH;
  return shape && (shape.radius ?? shape.size) !== undefined
    ? distanceOutside(shape, here)
    : distance(here, at) - reach;
}
