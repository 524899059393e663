import type { JsonObject } from "../../schemas/common.ts";
import type { Timing } from "../../schemas/plans.ts";
import { distance, distanceToBox, EPSILON } from "../core/geometry.ts";
import { type Body, distanceOutside, Entity } from "../model/body.ts";
import type { Change, Mapping } from "../model/mapping.ts";
import type { TickContext } from "../model/tick-context.ts";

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

function make(ctx: TickContext, progress: Progress, change: Change): void {
  const { owner } = change;
  // A mapping may have used up its own target.
  const isOrphan = owner !== null && !ctx.find((ctx.scope.locals as JsonObject)[owner] as string);
  const isMade = !isOrphan && ctx.passes(change.when) && ctx.evaluate(change.make);
  if (!isMade && change.stop) progress.stopped = true;
}

export function fire(ctx: TickContext, mapping: Mapping, progress: Progress, timing: Timing): void {
  for (const change of mapping.changes) {
    if (change.timing === timing && (!progress.stopped || timing === "interrupt")) make(ctx, progress, change);
  }
}

/** Fires the `repeating` and `afterMinutes` changes that are due. */
export function fireTimed(ctx: TickContext, mapping: Mapping, progress: Progress): void {
  const elapsed = ctx.now - progress.began;
  for (const change of mapping.changes) {
    const { timing, ticks } = change;
    if (progress.stopped || (timing !== "repeating" && timing !== "afterMinutes")) continue;
    const repeats = timing === "repeating";
    if (repeats ? elapsed > 0 && elapsed % ticks === 0 : elapsed === ticks) make(ctx, progress, change);
    if (repeats || elapsed < ticks) ctx.wakeIn(repeats ? ticks - (elapsed % ticks) : ticks - elapsed);
  }
}

/** Fires the timings that the game has signalled. An `animationEvent` during the walk is not the mapping's. */
export function fireSignalled(ctx: TickContext, mapping: Mapping, progress: Progress): void {
  for (const { name } of ctx.delivered) {
    const counts = name === "animationEvent" ? progress.phase === "doing" : CONTACTS.some((each) => each === name);
    if (counts) fire(ctx, mapping, progress, name as Timing);
  }
}

export function fireContacts(ctx: TickContext, mapping: Mapping, progress: Progress, target: Body): void {
  for (const timing of CONTACTS) {
    if (!mapping.changes.some((change) => change.timing === timing)) continue;
    const isInside = gapTo(ctx, target, timing, mapping.target?.reach ?? 0) <= EPSILON;
    if (isInside === progress.inside.includes(timing)) continue;
    progress.inside = isInside ? [...progress.inside, timing] : progress.inside.filter((each) => each !== timing);
    if (isInside) fire(ctx, mapping, progress, timing);
  }
}

function gapTo(ctx: TickContext, target: Body, timing: (typeof CONTACTS)[number], reach: number): number {
  const { here } = ctx;
  const at = ctx.positionOf(target);
  const shape = target instanceof Entity ? ctx.stage.shapeOf(target) : undefined;
  if (timing === "collisionEnter") return distanceToBox(here, at, shape?.size ?? [0, 0]) - TOUCH;
  return shape && (shape.radius ?? shape.size) !== undefined
    ? distanceOutside(shape, here)
    : distance(here, at) - reach;
}
