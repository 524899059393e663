import type { Need as NeedDefinition } from "../../schemas/behaviours.ts";
import { ticksToCover } from "../core/clock.ts";
import { clearance, IDENTITY, sorted, valueAt } from "../core/curve.ts";
import { isDrifting, levelOf, needState, ticksToLevel } from "../model/needs.ts";
import type { Turn } from "../model/turn.ts";
import type { Behaviour, Need, Routine } from "../model/world.ts";
import type { Site } from "../tree/compile/site.ts";
import { routineOf } from "../tree/frames.ts";
import { buildHooks, buildRoutine } from "./routines.ts";

/** How a need is met when it hosts no interrupt: by its methods, or by plans. */
export interface Means extends Pick<Behaviour, "isReady" | "isOutdated" | "next"> {
  /** Those that it has besides the need's methods. */
  readonly routines: readonly Routine[];
  /** One of its runs has failed; true if there is something else to try. */
  fallBack(turn: Turn, failed: Routine): boolean;
}

/** The first method whose `when` holds runs; if it fails, the next. */
export function byMethods(need: Need, all: readonly Routine[]): Means {
  const methods = all.filter(({ on }) => on.length === 0);
  const next = (turn: Turn) => {
    const first = turn.state.behaviour === need.path ? turn.state.method : 0;
    return methods.find((method, i) => i >= first && turn.passes(method.when)) ?? null;
  };
  return {
    routines: [],
    next,
    isReady(turn) {
      const { run, displaced } = turn.state;
      // A method's `when` is read once, as it starts.
      const isUnderWay = [run, displaced].some((each) => each && methods.includes(routineOf(turn.stage.world, each)));
      return isUnderWay || next(turn) !== null;
    },
    fallBack(turn, failed) {
      turn.state.method = methods.indexOf(failed) + 1;
      return next(turn) !== null;
    },
  };
}

/** Whether a need is pressing enough to stand, and is not resting after a failure. */
export const isWanting = (turn: Turn, need: Need): boolean =>
  levelOf(turn.agent, need, turn.tick) >= need.threshold && turn.reachedInScene(needState(turn.agent, need).retryAt);

export function buildNeed(name: string, definition: NeedDefinition, site: Site, meansOf = byMethods): Need {
  const { clock } = site.compiler.declared;
  const { threshold } = definition;
  const curve = sorted(definition.curve ?? IDENTITY);
  const routines: Routine[] = [];
  const level = (turn: Turn) => levelOf(turn.agent, need, turn.tick);

  const need: Need = {
    name,
    path: site.path,
    hooks: buildHooks(definition, site),
    routines,
    level: definition.level,
    threshold,
    isDrive: definition.plans,
    perTick: (definition.perHour * clock.pace) / 3_600,
    weight: (turn, hosting) => (hosting || isWanting(turn, need) ? valueAt(curve, level(turn)) : 0),
    isReady: (turn) => means.isReady?.(turn) ?? true,
    isOutdated: (turn) => means.isOutdated?.(turn) ?? false,
    next: (turn, started) => means.next(turn, started),
    wakeBefore(turn, weight) {
      const now = level(turn);
      if (!isDrifting(need, now)) return;
      turn.wakeIn(ticksToLevel(need, now, threshold));
      const isHost = routines.some(({ path }) => path === turn.state.interrupt?.routine);
      // One that was passed over for want of means wakes the agent through what it read.
      const isAhead = valueAt(curve, now) > weight && !isHost;
      if ((now < threshold && !isHost) || isAhead) return;
      const gap = clearance(curve, now, Math.sign(need.perTick), Math.max(weight, 2e-8));
      turn.wakeIn(ticksToCover(gap, Math.abs(need.perTick)));
    },
    finished(turn, routine, succeeded) {
      const satisfies = definition.methods[methods.indexOf(routine)]?.satisfies;
      if (succeeded && satisfies) turn.setLevel(need, level(turn) - satisfies);
      if (routine.on.length > 0 || (!succeeded && means.fallBack(turn, routine))) return;
      turn.state.method = 0;
      if (!succeeded) needState(turn.agent, need).retryAt = turn.tick + clock.ticksIn(definition.retry);
    },
  };
  const methods = definition.methods.map((method, i) => buildRoutine(need, method, site.at("methods", i)));
  const means = meansOf(need, methods);
  routines.push(...methods, ...means.routines);
  return need;
}
