import type { Position } from "../../core/position.ts";
import type { Vec3 } from "./box-tree.ts";
import {
  boundsOf,
  type NavLocation,
  nearestPoint,
  type Polygon,
  type Rectangle,
  sharedEdge,
  TOUCHING,
} from "./polygon.ts";

/** The way from one polygon into a neighbour, across the edge that they share. */
export interface Link {
  readonly to: Polygon;
  readonly right: Vec3;
  readonly left: Vec3;
  /** The number of its node in the last search that reached it. Searches never overlap. */
  node: number;
}

/** Where walkers can stand: polygons, and the links between them. */
export abstract class Surface {
  /** Every polygon's id is below this. */
  abstract readonly size: number;

  /** `climb` is the highest step between neighbours, and `costs` has the cost of each kind of terrain. */
  constructor(
    readonly climb: number,
    readonly costs: readonly number[],
  ) {}

  /** The polygons that may overlap a rectangle, at any height. */
  abstract polygonsOver(rectangle: Rectangle): Polygon[];

  abstract linksOf(polygon: Polygon): readonly Link[];

  /** Two polygons with the same number have a path between them. */
  abstract regionOf(polygon: Polygon): number;

  get polygons(): Polygon[] {
    return this.polygonsOver([-Number.MAX_VALUE, -Number.MAX_VALUE, Number.MAX_VALUE, Number.MAX_VALUE]);
  }

  costOf({ kind }: Polygon): number {
    return this.costs[kind] ?? 1;
  }

  /** The nearest location of each polygon that may be within `reach` of a place on the ground. */
  locationsNear(at: Position, reach: number): NavLocation[] {
    return this.polygonsOver(boundsOf([at], reach)).map((polygon) => ({
      polygon,
      at: nearestPoint(polygon.corners, at),
    }));
  }

  /** The polygons that can be walked to from one, itself first. */
  flood(start: Polygon): Set<Polygon> {
    const reached = new Set([start]);
    for (const polygon of reached) for (const { to } of this.linksOf(polygon)) reached.add(to);
    return reached;
  }

  protected findLinks(polygon: Polygon): Link[] {
    const links: Link[] = [];
    for (const to of this.polygonsOver(boundsOf(polygon.corners, TOUCHING))) {
      const edge = to !== polygon && sharedEdge(polygon, to, this.climb);
      if (edge) links.push({ to, right: edge[0], left: edge[1], node: 0 });
    }
    return links;
  }
}
