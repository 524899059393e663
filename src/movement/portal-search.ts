import { LIMITS } from "../core/limits.ts";
import { mapOf, onSameMap, type Position } from "../core/position.ts";
import { PriorityQueue } from "../core/priority-queue.ts";
import type { Stage } from "../model/stage.ts";
import { isTurningBack, type Link } from "./link.ts";
import { Portals } from "./portals.ts";

/** What the parts of a way through portals cost. Null means that there is no way. */
export interface Costs {
  /** A lower bound on `walk` that is cheap to work out. */
  least(from: Position, to: Position): number;
  /** From one place to another on the same map. If every way that is left takes this walk, its cost decides nothing. */
  walk(from: Position, to: Position, isOnEveryWay: boolean): number | null;
  pass(link: Link): number | null;
}

interface Step {
  /** The link that this step walks to and passes; null for the last walk, to the goal. */
  readonly link: Link | null;
  readonly previous: Step | null;
  /** The cost of the whole way to the end of this step; null until its walk has been searched for. */
  readonly cost: number | null;
}

/** Each passage costs a little, so that a walker who plans again beyond a portal never finds turning back as cheap. */
const TOLL = 1e-6;

/** The portals to a place if there is never a choice of them, shut ones included. It saves most searches. */
export function onlyWayBetween(stage: Stage, from: Position, to: Position): readonly Link[] | undefined {
  const links = stage.system(Portals).waysTo(mapOf(to)).onlyWayFrom(mapOf(from));
  if (links) stage.work.search += links.length;
  return links;
}

type Way = { links: readonly Link[]; cost: number };

/**
 * The portals on the cheapest way between two places, in order. It is Dijkstra's search with lazy edges: a walk is only
 * searched for once its lower bound is the cheapest thing left.
 */
export function searchPortals(stage: Stage, from: Position, to: Position, costs: Costs): Way | null {
  const ways = stage.system(Portals).waysTo(mapOf(to));
  const queue = new PriorityQueue<Step>();
  const passed = new Set<Link>();
  let pairs = 0;
  const expand = (previous: Step | null) => {
    const [at, before] = [previous?.link?.to ?? from, previous?.cost ?? 0];
    if (onSameMap(at, to)) queue.push({ link: null, previous, cost: null }, before + costs.least(at, to));
    for (const link of ways.leaving(mapOf(at))) {
      if (passed.has(link) || (previous?.link && isTurningBack(previous.link, link))) continue;
      queue.push({ link, previous, cost: null }, before + costs.least(at, link.from));
      stage.work.search++;
      pairs++;
    }
  };
  expand(null);
  for (let step = queue.pop(); step && pairs <= LIMITS.portalPairs; step = queue.pop()) {
    const { link, previous } = step;
    if (link && passed.has(link)) continue;
    if (step.cost === null) {
      const passing = link ? costs.pass(link) : 0;
      const isOnEveryWay = queue.least === Number.POSITIVE_INFINITY;
      const walking = passing === null ? null : costs.walk(previous?.link?.to ?? from, link?.from ?? to, isOnEveryWay);
      if (passing === null || walking === null) continue;
      const cost = (previous?.cost ?? 0) + walking + (link ? passing + TOLL : 0);
      queue.push({ link, previous, cost }, cost);
    } else if (link) {
      passed.add(link);
      expand(step);
    } else {
      const links = linksTo(step);
      return { links, cost: step.cost - links.length * TOLL };
    }
  }
  // With too many portals to weigh, a walk that uses none is still a way.
  const cost = pairs > LIMITS.portalPairs && onSameMap(from, to) ? costs.walk(from, to, false) : null;
  return cost === null ? null : { links: [], cost };
}

function linksTo(last: Step): Link[] {
  const links: Link[] = [];
  for (let step = last.previous; step?.link; step = step.previous) links.push(step.link);
  return links.reverse();
}
