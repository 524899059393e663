import { clamp } from "../../core/curve.ts";
import { distance } from "../../core/geometry.ts";
import type { Vec3 } from "./box-tree.ts";
import { ahead, between, groundDistance, type NavLocation, type Polygon, side, TOUCHING } from "./polygon.ts";
import type { Link, Surface } from "./surface.ts";

/** A stretch of a walk that is straight when seen from above, and the links that it crosses. */
export type Leg = { readonly from: NavLocation; readonly to: NavLocation; readonly links: readonly Link[] };

/** Where the line from `from` to `to` meets a link's edge, if it does. */
function crossing(from: Vec3, to: Vec3, { left, right }: Link): Vec3 | undefined {
  const length = groundDistance(from, to);
  const towards: Vec3 = length > 1e-9 ? to : [from[0] + 1, from[1], 0];
  const scale = length > 1e-9 ? length : 1;
  const leftOff = side(from, towards, left) / scale;
  const rightOff = side(from, towards, right) / scale;
  if (Math.min(leftOff, rightOff) > TOUCHING || Math.max(leftOff, rightOff) < -TOUCHING) return undefined;
  const leftOn = ahead(from, towards, left) / scale;
  const rightOn = ahead(from, towards, right) / scale;
  const isAlongEdge = Math.max(Math.abs(leftOff), Math.abs(rightOff)) <= TOUCHING;
  const part = clamp(isAlongEdge ? leftOn / (leftOn - rightOn || 1) : leftOff / (leftOff - rightOff), 0, 1);
  const on = leftOn + (rightOn - leftOn) * part;
  return on >= -TOUCHING && on <= length + TOUCHING ? between(left, right, part) : undefined;
}

type Step = { polygon: Polygon; link?: Link; previous?: Step };

/**
 * The leg straight from one location to another, unless it would leave the surface. Paths run along edges and through
 * corners, so this follows every link that the line touches, and not only the one that it leaves by.
 */
export function straightLeg(surface: Surface, from: NavLocation, to: NavLocation): Leg | undefined {
  const steps: Step[] = [{ polygon: from.polygon }];
  const seen = new Set([from.polygon]);
  for (const step of steps) {
    if (step.polygon === to.polygon) {
      const links: Link[] = [];
      for (let each: Step | undefined = step; each?.link; each = each.previous) links.push(each.link);
      return { from, to, links: links.reverse() };
    }
    for (const link of surface.linksOf(step.polygon)) {
      if (!crossing(from.at, to.at, link) || seen.has(link.to)) continue;
      seen.add(link.to);
      steps.push({ polygon: link.to, link, previous: step });
    }
  }
  return undefined;
}

/** A leg's ends, and between them each place at which it passes from one polygon to the next. */
export function pointsOf({ from, to, links }: Leg): Vec3[] {
  const points = [from.at];
  for (const link of links) {
    const at = crossing(from.at, to.at, link);
    const isOnwards = at && ahead(from.at, to.at, at) > ahead(from.at, to.at, points.at(-1) as Vec3);
    if (isOnwards && Math.min(groundDistance(from.at, at), groundDistance(at, to.at)) > 2 * TOUCHING) points.push(at);
  }
  points.push(to.at);
  return points;
}

/** Along the border of two kinds of ground, a walker is on the cheaper. */
export function costOfLeg(surface: Surface, leg: Leg): number {
  const points = pointsOf(leg);
  let cost = 0;
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1] as Vec3, points[i] as Vec3];
    const middle = between(from, to, 0.5);
    const costs = surface
      .locationsNear(middle, TOUCHING)
      .filter(({ at }) => groundDistance(at, middle) <= TOUCHING && Math.abs(at[2] - middle[2]) <= surface.climb + 0.1)
      .map(({ polygon }) => surface.costOf(polygon));
    cost += distance(from, to) * (costs.length > 0 ? Math.min(...costs) : surface.costOf(leg.from.polygon));
  }
  return cost;
}
