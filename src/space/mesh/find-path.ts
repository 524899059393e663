import type { Vec3 } from "./box-tree.ts";
import { bestCrossing, type Crossing, findCorridor } from "./corridor.ts";
import { pullTaut } from "./funnel.ts";
import { costOfLeg, type Leg, pointsOf, straightLeg } from "./leg.ts";
import { groundDistance, HEIGHT_ERROR, type NavLocation, nearestOnEdge, TOUCHING } from "./polygon.ts";
import type { Surface } from "./surface.ts";

/** How often the places at which a path passes onto other terrain are improved. */
const ROUNDS = 3;

/** The cheapest walk between two locations, or null, and the work that it took in links looked at. */
export function findPath(
  surface: Surface,
  from: NavLocation,
  to: NavLocation,
): { points: Vec3[] | null; work: number } {
  const [least, most] = [Math.min(...surface.costs), Math.max(...surface.costs)];
  const direct = least === most && straightLeg(surface, from, to);
  if (direct) return { points: followSurface([direct]), work: direct.links.length };
  const { crossings, visited } = findCorridor(surface, from, to, least);
  if (!crossings) return { points: null, work: visited };
  const isWorthIt = (cut: Leg, a: Leg, b: Leg) =>
    least === most || costOfLeg(surface, cut) <= costOfLeg(surface, a) + costOfLeg(surface, b) + TOUCHING;
  const legs = cutCorners(surface, legsThrough(surface, from, to, crossings), isWorthIt);
  return { points: followSurface(legs), work: visited + crossings.length * (least === most ? 2 : 16) };
}

/** Pulls a corridor taut over each stretch of one cost, and bends it where the cost changes. */
function legsThrough(surface: Surface, from: NavLocation, to: NavLocation, crossings: readonly Crossing[]): Leg[] {
  const links = crossings.map(({ link }) => link);
  const costBefore = (i: number) => surface.costOf(links[i - 1]?.to ?? from.polygon);
  const borders = crossings.flatMap(({ link, at }, i) =>
    costBefore(i) === costBefore(i + 1) ? [] : [{ link, index: i, polygon: link.to, at }],
  );
  const stretch = (n: number) => {
    const [start, end] = [borders[n - 1], borders[n]];
    const within = links.slice(start ? start.index + 1 : 0, end?.index);
    return pullTaut(start ?? from, end ?? to, within);
  };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [n, border] of borders.entries()) {
      const [before, after] = [stretch(n).at(-1) as Leg, stretch(n + 1)[0] as Leg];
      const { link, index } = border;
      border.at = bestCrossing(link, before.from.at, after.to.at, costBefore(index), costBefore(index + 1));
    }
  }
  return Array.from({ length: borders.length + 1 }, (_, n) => stretch(n)).flat();
}

/** A corridor may turn at a corner that is in open ground. Such turns are dropped. */
function cutCorners(surface: Surface, legs: readonly Leg[], isWorthIt: (cut: Leg, a: Leg, b: Leg) => boolean): Leg[] {
  const kept: Leg[] = [];
  for (let leg of legs) {
    for (let last = kept.at(-1); last; last = kept.at(-1)) {
      const cut = straightLeg(surface, last.from, leg.to);
      if (!cut || !isWorthIt(cut, last, leg)) break;
      kept.pop();
      leg = cut;
    }
    kept.push(leg);
  }
  return kept;
}

/** The ends of the legs, and a point wherever the slope changes. */
function followSurface(legs: readonly Leg[]): Vec3[] {
  return [(legs[0] as Leg).from.at, ...legs.flatMap((leg) => slopeChanges(pointsOf(leg)))];
}

/** The Douglas–Peucker algorithm, over heights alone. It leaves out the first point. */
function slopeChanges(points: readonly Vec3[]): Vec3[] {
  const [first, last] = [points[0] as Vec3, points.at(-1) as Vec3];
  let [worst, most] = [0, HEIGHT_ERROR];
  for (let i = 1; i < points.length - 1; i++) {
    const point = points[i] as Vec3;
    const error = Math.abs(point[2] - nearestOnEdge(first, last, point)[2]);
    if (error > most) [worst, most] = [i, error];
  }
  if (worst === 0) return groundDistance(first, last) > 0 ? [last] : [];
  return [...slopeChanges(points.slice(0, worst + 1)), ...slopeChanges(points.slice(worst))];
}
