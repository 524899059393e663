import { distance } from "../../core/geometry.ts";
import { PriorityQueue } from "../../core/priority-queue.ts";
import type { StandingPlace } from "../navigation.ts";
import { between, centreOf, type Polygon, type Spot, tidyPoint } from "./polygon.ts";
import type { Surface } from "./surface.ts";

type Visit = StandingPlace & { polygon: Polygon; walked: number };

/** Dijkstra's search over the centres and corners of polygons, and the middles of their links. */
export function* explore(
  surface: Surface,
  start: Spot,
  limit: number,
  allows: (place: StandingPlace) => boolean,
): Iterable<StandingPlace> {
  const queue = new PriorityQueue<Visit>();
  const seen = new Set<string>();
  queue.push({ at: tidyPoint(start.at), previous: null, polygon: start.polygon, walked: 0 }, 0);
  for (let place = queue.pop(); place && seen.size <= limit; place = queue.pop()) {
    yield place;
    const { polygon } = place;
    const spots: Spot[] = [
      ...[centreOf(polygon.corners), ...polygon.corners].map((at) => ({ polygon, at })),
      ...surface.linksOf(polygon).map(({ to, left, right }) => ({ polygon: to, at: between(left, right, 0.5) })),
    ];
    for (const [i, spot] of spots.entries()) {
      const key = `${polygon.id} ${i}`;
      if (seen.has(key)) continue;
      const walked = place.walked + distance(place.at, spot.at);
      const next = { at: tidyPoint(spot.at), previous: place, polygon: spot.polygon, walked };
      if (!allows(next)) continue;
      seen.add(key);
      queue.push(next, walked);
    }
  }
}
