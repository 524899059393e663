import type { JsonObject } from "../../schemas/common.ts";
import { tidy } from "../core/geometry.ts";
import { onSameMap, type Position } from "../core/position.ts";
import type { Body } from "../model/body.ts";
import type { Mapping } from "../model/mapping.ts";
import { MAP } from "../movement/doors.ts";
import { isReachable, isWithinReach } from "../movement/reach.ts";
import { endOf, type Leg, planRoute, secondsAlong, walkerOf } from "../movement/route.ts";
import { noItem, noTarget, noValue, type Obstacle, targetSpent } from "./obstacles.ts";
import { affects, isRead } from "./relevance.ts";
import { PlanState, type Simulation } from "./simulation.ts";
import { itemsOf, ranked, targetsOf, withLocal } from "./targets.ts";

type Approach = { route: readonly Leg[]; end: Position | null };

const NO_WALK: Approach = { route: [], end: null };

/** The successor function of the search: what one mapping would do from a state. */
export class Successors {
  private readonly targets = new Map<Mapping, Body[]>();

  constructor(readonly sim: Simulation) {}

  /**
   * The state after a mapping, or the obstacle to it. Only changes to what is in `read` are made; with null, all are.
   */
  try(mapping: Mapping, from: PlanState, read: ReadonlySet<string> | null): PlanState | Obstacle {
    const { sim } = this;
    const targets = this.targetsNow(mapping);
    const locals: JsonObject = {};
    sim.enter(from, locals);
    let walk: Approach | undefined = NO_WALK;
    if (mapping.target) {
      walk = undefined;
      for (const body of ranked(sim, "target", mapping.target, targets)) {
        locals.target = body.id;
        walk = this.walkTo(body, mapping);
        if (walk) break;
      }
      if (!walk) return targetSpent(mapping.target);
    }
    const obstacle = this.choose(mapping, locals) ?? mapping.requires.find((condition) => !sim.passes(condition));
    if (obstacle) return obstacle;
    const speed = mapping.speed ? sim.evaluate(mapping.speed) : sim.agent.archetype.definition.speed;
    const cost = sim.evaluate(mapping.cost);
    if (cost === undefined || speed === undefined) return noValue(cost === undefined ? "cost" : "speed");

    const next = new PlanState(from);
    const seconds = secondsAlong(walk.route, speed);
    next.step = { mapping, locals, cost: tidy(cost + seconds), walk: seconds };
    next.at = walk.end ?? next.at;
    sim.planState = next;
    if (mapping.takes && !next.carrying.includes(locals.target as string))
      next.carrying = [...next.carrying, locals.target as string];
    if (mapping.drops) next.carrying = next.carrying.filter((id) => id !== locals.item);
    for (const change of mapping.changes) {
      const matters = change.timing !== "interrupt" && (!read || isRead(change.writes, read));
      if (matters && (change.isUnpredictable || sim.passes(change.when))) sim.evaluate(change.assume);
    }
    return next;
  }

  /**
   * Finds the mappings that can never run, without a search: those with a condition that is false now and that no
   * mapping which could run has any effect on.
   */
  impossible(mappings: readonly Mapping[]): Map<Mapping, Obstacle> {
    const waiting = new Map(mappings.map((mapping) => [mapping, this.obstaclesNow(mapping)]));
    const possible = mappings.filter((mapping) => waiting.get(mapping)?.length === 0);
    for (const mapping of possible) waiting.delete(mapping);
    for (const helper of possible) {
      this.sim.stage.work.steps += waiting.size >> 2;
      for (const [mapping, obstacles] of waiting) {
        const left = obstacles.filter(({ reads }) => !affects(helper, reads));
        waiting.set(mapping, left);
        if (left.length === 0 && waiting.delete(mapping)) possible.push(mapping);
      }
    }
    return new Map([...waiting].map(([mapping, [first]]) => [mapping, first as Obstacle]));
  }

  /** A coarse summary of each mapping's obstacles, which changes only when a search that gave up is worth repeating. */
  obstacleSummary(mappings: readonly Mapping[]): unknown[] {
    const { sim } = this;
    sim.watch(MAP);
    return mappings.map((mapping) => [
      this.obstaclesNow(mapping).map(({ text }) => text),
      this.targetsNow(mapping).some((body) => isReachable(sim, sim.positionOf(body))),
    ]);
  }

  private obstaclesNow(mapping: Mapping): Obstacle[] {
    const { sim } = this;
    const targets = this.targetsNow(mapping);
    if (mapping.target && targets.length === 0) return [noTarget(mapping.target)];
    sim.enter(sim.start, {});
    if (mapping.item && itemsOf(sim, mapping.item).length === 0) return [noItem(mapping.item)];
    // Its conditions may depend on what is chosen, which only the search knows.
    if (mapping.item || mapping.selectors.length > 0) return [];
    return mapping.requires.filter((condition) => {
      const holds = () => sim.passes(condition);
      return !(mapping.target ? targets.some((body) => withLocal(sim, "target", body, holds)) : holds());
    });
  }

  private targetsNow(mapping: Mapping): Body[] {
    if (!mapping.target) return [];
    let targets = this.targets.get(mapping);
    if (!targets) {
      this.sim.enter(this.sim.start, {});
      targets = targetsOf(this.sim, mapping.target);
      this.targets.set(mapping, targets);
    }
    return targets;
  }

  private choose({ item, selectors }: Mapping, locals: JsonObject): Obstacle | undefined {
    const { sim } = this;
    if (item) {
      const [best] = ranked(sim, "item", item, itemsOf(sim, item));
      if (!best) return noItem(item);
      locals.item = best.id;
    }
    for (const { name, pick } of selectors) {
      const value = pick(sim);
      if (value === undefined) return noValue(name);
      locals[name] = value;
    }
    return undefined;
  }

  private walkTo(body: Body, mapping: Mapping): Approach | undefined {
    const { sim } = this;
    const [from, to, reach] = [sim.here, sim.positionOf(body), mapping.target?.reach ?? 0];
    const navigation = sim.navigationAt(from);
    if (isWithinReach(navigation, from, to, reach)) return NO_WALK;
    sim.watch(MAP);
    const walker = walkerOf(sim, sim.agent.archetype.definition.speed);
    walker.navigationAt = (at) => (onSameMap(at, from) ? navigation : sim.navigationAt(at));
    const route = planRoute(walker, from, [to], reach);
    return route ? { route, end: endOf(route) } : undefined;
  }
}
