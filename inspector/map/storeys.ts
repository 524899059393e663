import type { Point } from "../../schemas/common.ts";
import type { MeshView } from "../../schemas/map.ts";
import { distance } from "../../src/core/geometry.ts";
import { memoize } from "../../src/core/memoize.ts";
import { asPoint, heightOf } from "../../src/core/position.ts";
import { SpatialHash } from "../../src/core/spatial-hash.ts";
import type { Vec3 } from "../../src/space/mesh/box-tree.ts";
import { areaOf, centreOf, pointOver } from "../../src/space/mesh/polygon.ts";

type Piece = { corners: Vec3[]; centre: Vec3; area: number };

/** The floors of a mesh. Only surfaces that lie over one another make floors, so a hillside has one. */
export class Storeys {
  /** From the lowest up. */
  readonly heights: number[] = [];
  /** The storey with the most ground. */
  readonly main: number;
  readonly #pieces = new SpatialHash<Piece>(8);

  constructor({ polygons, walker }: MeshView) {
    const pieces = polygons.map((polygon) => {
      const corners = polygon.corners as number[][] as Vec3[];
      return { corners, centre: centreOf(corners), area: areaOf(corners) };
    });
    for (const piece of pieces) {
      this.#pieces.add(piece, piece.centre, Math.max(...piece.corners.map((each) => distance(each, piece.centre))));
    }
    const isApart = (a: number, b: number) => Math.abs(a - b) >= walker.height;
    for (const { centre } of pieces.sort((a, b) => b.area - a.area)) {
      const stacked = this.#heightsAt([centre[0], centre[1]]).filter((height) => isApart(height, centre[2]));
      for (const height of stacked.length > 0 ? [centre[2], ...stacked] : []) {
        if (this.heights.every((other) => isApart(other, height))) this.heights.push(height);
      }
    }
    if (this.heights.length === 0) this.heights.push(pieces[0]?.centre[2] ?? 0);
    this.heights.sort((a, b) => a - b);
    const areas = this.heights.map((_, storey) =>
      pieces.reduce((sum, { centre, area }) => (this.atHeight(centre[2]) === storey ? sum + area : sum), 0),
    );
    this.main = areas.indexOf(Math.max(...areas));
  }

  atHeight(height: number): number {
    const gaps = this.heights.map((each) => Math.abs(each - height));
    return gaps.indexOf(Math.min(...gaps));
  }

  /** A place with no height, as a draft may write it, is on the lowest surface there. */
  of(at: Point): number {
    const height = heightOf(at) ?? Math.min(...this.#heightsAt(at));
    return Number.isFinite(height) ? this.atHeight(height) : this.main;
  }

  /** A place on the ground, at the height of a storey's surface there. */
  lift(at: Point, storey: number): Point {
    const height = this.#heightsAt(at).find((each) => this.atHeight(each) === storey) ?? this.heights[storey];
    return asPoint(at[0], at[1], height);
  }

  #heightsAt(at: Point): number[] {
    return this.#pieces.at(at).flatMap(({ corners }) => pointOver(corners, at)?.[2] ?? []);
  }
}

export const storeysOf = memoize((mesh: MeshView) => new Storeys(mesh));
