import type { Need as NeedDefinition } from "../../schemas/behaviours.ts";
import { ticksToCover } from "../core/clock.ts";
import { clearance, IDENTITY, sorted, valueAt } from "../core/curve.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Need, NeedStrategy, Routine } from "../model/world.ts";
import { buildHooks, buildRoutine } from "../tree/compile/routines.ts";
import type { Site } from "../tree/compile/site.ts";
import { routineOf } from "../tree/frames.ts";
import { isDrifting, levelOf, needState, setLevel, ticksToLevel } from "./levels.ts";
import { needsState } from "./state.ts";

/** Leaves out the handlers of interrupts. */
export const methodsAmong = (routines: readonly Routine[]): Routine[] => routines.filter(({ on }) => on.length === 0);

/** The first method whose `when` holds runs; if it fails, the next. */
export function byMethods(need: Need, all: readonly Routine[]): NeedStrategy {
  const methods = methodsAmong(all);
  const next = (ctx: TickContext) => {
    const first = ctx.state.behaviour === need.path ? ctx.state.method : 0;
    return methods.find((method, i) => i >= first && ctx.passes(method.when)) ?? null;
  };
  return {
    routines: [],
    next,
    isReady(ctx) {
      const { run, displaced } = ctx.state;
      // A method's `when` is read once, as it starts.
      const isUnderWay = [run, displaced].some((each) => each && methods.includes(routineOf(ctx.world, each)));
      return isUnderWay || next(ctx) !== null;
    },
    fallBack(ctx, failed) {
      needsState(ctx).method = methods.indexOf(failed) + 1;
      return next(ctx) !== null;
    },
  };
}

export function buildNeed(name: string, definition: NeedDefinition, site: Site, strategyOf = byMethods): Need {
  const { clock } = site.compiler.declared;
  const { threshold } = definition;
  const curve = sorted(definition.curve ?? IDENTITY);
  const routines: Routine[] = [];
  const level = (ctx: TickContext) => levelOf(ctx.agent, need, ctx.tick);

  const need: Need = {
    name,
    path: site.path,
    hooks: buildHooks(definition, site),
    routines,
    level: definition.level,
    threshold,
    isDrive: definition.plans,
    perTick: (definition.perHour * clock.pace) / 3_600,
    levelOf: (agent, tick) => levelOf(agent, need, tick),
    read(ctx, bound) {
      const now = level(ctx);
      if (bound !== undefined) ctx.wakeIn(ticksToLevel(need, now, bound));
      else if (isDrifting(need, now)) ctx.wakeIn(1);
      return now;
    },
    write({ stage, agent, tick }, value) {
      setLevel(agent, need, tick, value);
      stage.wake(agent);
    },
    isPressing: (ctx) => level(ctx) >= threshold && ctx.reachedInScene(needState(ctx.agent, need).retryAt),
    weight: (ctx, hosting) => (hosting || need.isPressing(ctx) ? valueAt(curve, level(ctx)) : 0),
    isReady: (ctx) => strategy.isReady?.(ctx) ?? true,
    isOutdated: (ctx) => strategy.isOutdated?.(ctx) ?? false,
    next: (ctx, started) => strategy.next(ctx, started),
    wakeBefore(ctx, weight) {
      const now = level(ctx);
      if (!isDrifting(need, now)) return;
      ctx.wakeIn(ticksToLevel(need, now, threshold));
      const isHost = routines.some(({ path }) => path === ctx.state.interrupt?.routine);
      // A need that lost only for having no method or plan wakes the agent through what it read.
      const isAhead = valueAt(curve, now) > weight && !isHost;
      if ((now < threshold && !isHost) || isAhead) return;
      const gap = clearance(curve, now, Math.sign(need.perTick), Math.max(weight, 2e-8));
      ctx.wakeIn(ticksToCover(gap, Math.abs(need.perTick)));
    },
    deactivated(ctx) {
      needsState(ctx).method = 0;
    },
    finished(ctx, routine, succeeded) {
      const satisfies = definition.methods[methods.indexOf(routine)]?.satisfies;
      if (succeeded && satisfies) ctx.setLevel(need, level(ctx) - satisfies);
      if (routine.on.length > 0 || (!succeeded && strategy.fallBack(ctx, routine))) return;
      needsState(ctx).method = 0;
      if (!succeeded) needState(ctx.agent, need).retryAt = ctx.tick + clock.ticksIn(definition.retry);
    },
  };
  const methods = definition.methods.map((method, i) => buildRoutine(need, method, site.at("methods", i)));
  const strategy = strategyOf(need, methods);
  routines.push(...methods, ...strategy.routines);
  return need;
}
