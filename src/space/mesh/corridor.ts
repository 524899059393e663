import { clamp } from "../../core/curve.ts";
import { OpenList } from "../open-list.ts";
import type { Vec3 } from "./box-tree.ts";
import { ahead, between, type NavLocation, type Polygon, side } from "./polygon.ts";
import type { Link, Surface } from "./surface.ts";

// Searches never overlap, so all scenes share this.
const openList = new OpenList();

/** A link on the way, and about where it is crossed. */
export type Crossing = { readonly link: Link; at: Vec3 };

interface Node extends Crossing {
  cost: number;
  /** `cost`, and the least that the rest of the way can cost. */
  estimate: number;
  previous: Node | undefined;
  isClosed: boolean;
}

function span(a: Vec3, b: Vec3): number {
  const [dx, dy, dz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}

/**
 * Where best to cross a link between two places, when the ground costs `before` on this side and `after` beyond. A
 * cheapest path bends there as light does; this is Snell's law for small angles, held to the critical angle.
 */
export function bestCrossing({ left, right }: Link, from: Vec3, to: Vec3, before: number, after: number): Vec3 {
  const [start, end] = [ahead(left, right, from), ahead(left, right, to)];
  const [near, far] = [Math.abs(side(left, right, from)), Math.abs(side(left, right, to))];
  let on = start + ((end - start) * near * after) / (near * after + far * before || 1);
  if (before !== after) {
    const [foot, depth] = before > after ? [start, near] : [end, far];
    const most = (depth * Math.min(before, after)) / Math.sqrt(Math.abs(before * before - after * after));
    on = clamp(on, foot - most, foot + most);
  }
  return between(left, right, clamp(on / ahead(left, right, right), 0, 1));
}

/** A* over links. It gives those between two locations, or null if there is no way, and how many it looked at. */
export function findCorridor(
  surface: Surface,
  from: NavLocation,
  to: NavLocation,
  leastCost: number,
): { crossings: Crossing[] | null; visited: number } {
  if (from.polygon === to.polygon) return { crossings: [], visited: 0 };
  const nodes: Node[] = [];
  const expand = (polygon: Polygon, previous: Node | undefined) => {
    const here = previous?.at ?? from.at;
    const rate = surface.costOf(polygon);
    const cameFrom = previous && (previous.previous?.link.to ?? from.polygon);
    for (const link of surface.linksOf(polygon)) {
      const known = nodes[link.node]?.link === link ? nodes[link.node] : undefined;
      if (link.to === cameFrom || known?.isClosed) continue;
      const nextRate = surface.costOf(link.to);
      const at = bestCrossing(link, here, to.at, rate, nextRate);
      const cost = (previous?.cost ?? 0) + span(here, at) * rate;
      const estimate = cost + span(at, to.at) * (link.to === to.polygon ? nextRate : leastCost);
      if (known && known.estimate <= estimate) continue;
      if (!known) link.node = nodes.length;
      nodes[link.node] = { link, at, cost, estimate, previous, isClosed: false };
      openList.push(link.node, estimate);
    }
  };
  openList.size = 0;
  expand(from.polygon, undefined);
  while (openList.size > 0) {
    const node = nodes[openList.pop()] as Node;
    if (node.isClosed) continue;
    node.isClosed = true;
    if (node.link.to === to.polygon) return { crossings: chainTo(node), visited: nodes.length };
    expand(node.link.to, node);
  }
  return { crossings: null, visited: nodes.length };
}

function chainTo(last: Node): Crossing[] {
  const chain: Crossing[] = [];
  for (let node: Node | undefined = last; node; node = node.previous) chain.push(node);
  return chain.reverse();
}
