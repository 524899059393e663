import type { Vec3 } from "./box-tree.ts";
import type { DoorBox } from "./door-box.ts";
import { areaOf, between, cornerAfter, type Polygon, type Rectangle } from "./polygon.ts";
import { type Link, Surface } from "./surface.ts";

/** In square metres. Anything smaller is a rounding error. */
const SLIVER = 1e-7;

/** A surface with the footprints of some doors cut out. It shares all that the doors do not touch with the whole one. */
export class CutSurface extends Surface {
  readonly size: number;
  /** What is left of each polygon that a door stands on. */
  readonly #pieces = new Map<Polygon, Polygon[]>();
  /** The links of those pieces and of their neighbours; null until they are first used. */
  readonly #links = new Map<Polygon, Link[] | null>();
  #regions: Int32Array | undefined;

  constructor(
    private readonly whole: Surface,
    doors: readonly DoorBox[],
  ) {
    super(whole.climb, whole.costs);
    const outlines = new Map<Polygon, (readonly Vec3[])[]>();
    for (const door of doors) {
      for (const polygon of whole.polygonsOver(door.footprint)) {
        const before = outlines.get(polygon) ?? [polygon.corners];
        const after = before.flatMap((corners) => subtract(corners, door));
        if (after[0] !== polygon.corners) outlines.set(polygon, after);
      }
    }
    let id = whole.size;
    for (const [polygon, remains] of outlines) {
      const pieces = remains.map((corners) => ({ id: id++, kind: polygon.kind, corners }));
      this.#pieces.set(polygon, pieces);
      for (const each of [...pieces, ...whole.linksOf(polygon).map(({ to }) => to)]) this.#links.set(each, null);
    }
    this.size = id;
  }

  polygonsOver(rectangle: Rectangle): Polygon[] {
    return this.whole.polygonsOver(rectangle).flatMap((polygon) => this.#pieces.get(polygon) ?? polygon);
  }

  linksOf(polygon: Polygon): readonly Link[] {
    if (this.#links.get(polygon) === null) this.#links.set(polygon, this.findLinks(polygon));
    return this.#links.get(polygon) ?? this.whole.linksOf(polygon);
  }

  /** A region is numbered by its least id, so the number does not depend on who asked first. */
  regionOf(polygon: Polygon): number {
    this.#regions ??= new Int32Array(this.size).fill(-1);
    if (this.#regions[polygon.id] === -1) {
      const ids = Array.from(this.flood(polygon), ({ id }) => id);
      const least = ids.reduce((a, b) => Math.min(a, b));
      for (const id of ids) this.#regions[id] = least;
    }
    return this.#regions[polygon.id] as number;
  }
}

/** The convex parts of a polygon that lie outside a door's footprint. */
function subtract(corners: readonly Vec3[], door: DoorBox): (readonly Vec3[])[] {
  const outside: Vec3[][] = [];
  let inside = corners;
  for (const [i, edge] of door.footprint.entries()) {
    const depth = (corner: Vec3) => ((corner[i % 2] as number) - edge) * (i < 2 ? 1 : -1);
    outside.push(clip(inside, (corner) => -depth(corner)));
    inside = clip(inside, depth);
    if (areaOf(inside) < SLIVER) return [corners];
  }
  const heights = inside.map((corner) => corner[2]);
  if (!door.isLevelWith(Math.min(...heights), Math.max(...heights))) return [corners];
  return outside.filter((piece) => areaOf(piece) >= SLIVER);
}

/** The part of a convex polygon in which `depth` is not negative. */
function clip(corners: readonly Vec3[], depth: (corner: Vec3) => number): Vec3[] {
  return corners.flatMap((corner, i) => {
    const next = cornerAfter(corners, i);
    const [here, there] = [depth(corner), depth(next)];
    const kept = here >= 0 ? [corner] : [];
    return here * there < 0 ? [...kept, between(corner, next, here / (here - there))] : kept;
  });
}
