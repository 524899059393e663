import { distance } from "../../core/geometry.ts";
import { PriorityQueue } from "../../core/priority-queue.ts";
import type { StandingPlace } from "../navigation.ts";
import { between, centreOf, type NavLocation, type Polygon, tidyPoint } from "./polygon.ts";
import type { Surface } from "./surface.ts";

type Visit = StandingPlace & { polygon: Polygon; walked: number };

/** Dijkstra's search over the centres and corners of polygons, and the middles of their links. */
export function* explore(
  surface: Surface,
  start: NavLocation,
  limit: number,
  allows: (place: StandingPlace) => boolean,
): Iterable<StandingPlace> {
  const queue = new PriorityQueue<Visit>();
  const seen = new Set<string>();
  queue.push({ at: tidyPoint(start.at), previous: null, polygon: start.polygon, walked: 0 }, 0);
  for (let place = queue.pop(); place && seen.size <= limit; place = queue.pop()) {
    yield place;
    const { polygon } = place;
    const locations: NavLocation[] = [
      ...[centreOf(polygon.corners), ...polygon.corners].map((at) => ({ polygon, at })),
      ...surface.linksOf(polygon).map(({ to, left, right }) => ({ polygon: to, at: between(left, right, 0.5) })),
    ];
    for (const [i, location] of locations.entries()) {
      const key = `${polygon.id} ${i}`;
      if (seen.has(key)) continue;
      const walked = place.walked + distance(place.at, location.at);
      const next = { at: tidyPoint(location.at), previous: place, polygon: location.polygon, walked };
      if (!allows(next)) continue;
      seen.add(key);
      queue.push(next, walked);
    }
  }
}
