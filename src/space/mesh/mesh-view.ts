import type { Point } from "../../../schemas/common.ts";
import type { GridView } from "../../../schemas/map.ts";
import { memoize } from "../../core/memoize.ts";
import { asPoint } from "../../core/position.ts";
import { WALL } from "../terrain.ts";
import type { Vec3 } from "./box-tree.ts";
import type { NavMesh } from "./nav-mesh.ts";
import { ahead, between, cornerAfter, groundDistance, nearestOnEdge, type Polygon, TOUCHING } from "./polygon.ts";
import type { Link } from "./surface.ts";

/** A mesh as clients are given it. It has no rows, so a client that knows only grids draws no ground. */
export const meshView = memoize(viewOf);

function viewOf({ surface, kinds, walker }: NavMesh): GridView {
  const { polygons } = surface;
  const mesh = {
    walker,
    polygons: polygons.map(({ corners, kind }) => ({
      corners: corners.map(inMillimetres),
      ...(kind > WALL && { terrain: kinds[kind]?.name }),
    })),
    walls: polygons.flatMap((polygon) => wallsOf(polygon, surface.linksOf(polygon))),
    costs: Object.fromEntries(kinds.slice(WALL + 1).map(({ name, cost }) => [name, cost])),
  };
  return { left: 0, top: 0, rows: [], mesh };
}

const inMillimetres = (at: Vec3): Point => asPoint(...(at.map((n) => Math.round(n * 1_000) / 1_000 + 0) as Vec3));

/** The stretches of a polygon's edges that lead to no neighbour. */
function wallsOf({ corners }: Polygon, links: readonly Link[]): [Point, Point][] {
  return corners.flatMap((from, i) => {
    const to = cornerAfter(corners, i);
    const length = groundDistance(from, to);
    const isOnEdge = (at: Vec3) => groundDistance(at, nearestOnEdge(from, to, at)) <= TOUCHING;
    const along = (at: Vec3) => ahead(from, to, at) / length;
    const pointAt = (gone: number) => inMillimetres(between(from, to, gone / length));
    const openings = links
      .filter(({ left, right }) => isOnEdge(left) && isOnEdge(right))
      .map(({ left, right }) => ({ start: along(right), end: along(left) }))
      .sort((a, b) => a.start - b.start);
    const walls: [Point, Point][] = [];
    let gone = 0;
    for (const { start, end } of [...openings, { start: length, end: length }]) {
      if (start - gone > 2 * TOUCHING) walls.push([pointAt(gone), pointAt(start)]);
      gone = Math.max(gone, end);
    }
    return walls;
  });
}
