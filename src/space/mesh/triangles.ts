import { BoxTree, type Vec3 } from "./box-tree.ts";

/** `part` is how far along the segment it is. A triangle's back is the side from which its corners run clockwise. */
export type Hit = { part: number; isBack: boolean };

/** Triangles overlap by this share of their sides, so that no ray slips between two. */
const SEAM = 1e-6;

/** Triangles that rays are cast at. */
export class Triangles {
  readonly tree: BoxTree;
  /** How many the last ray was tested against. */
  tested = 0;

  /** `coordinates` has nine numbers for each triangle. */
  constructor(readonly coordinates: Float32Array) {
    this.tree = new BoxTree(Math.floor(coordinates.length / 9), coordinates, (i) => 9 * i);
  }

  firstHit(from: Vec3, to: Vec3): Hit | undefined {
    const candidates = this.tree.along(from, to);
    this.tested = candidates.length;
    let first: Hit | undefined;
    for (const triangle of candidates) {
      const hit = this.#hit(9 * triangle, from, to);
      if (hit && (!first || hit.part < first.part)) first = hit;
    }
    return first;
  }

  /** It points out of the triangle's front, and its length is twice the area. */
  normalOf(triangle: number): Vec3 {
    return cross(this.#edge(9 * triangle, 3), this.#edge(9 * triangle, 6));
  }

  /** From a triangle's first corner to another. */
  #edge(start: number, offset: number): Vec3 {
    const all = this.coordinates;
    return [
      (all[start + offset] as number) - (all[start] as number),
      (all[start + offset + 1] as number) - (all[start + 1] as number),
      (all[start + offset + 2] as number) - (all[start + 2] as number),
    ];
  }

  /** The Möller–Trumbore test. */
  #hit(start: number, from: Vec3, to: Vec3): Hit | undefined {
    const at = (offset: number) => this.coordinates[start + offset] as number;
    const ray: Vec3 = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
    const first = this.#edge(start, 3);
    const second = this.#edge(start, 6);
    const p = cross(ray, second);
    const determinant = dot(first, p);
    if (Math.abs(determinant) < 1e-12) return undefined;
    const origin: Vec3 = [from[0] - at(0), from[1] - at(1), from[2] - at(2)];
    const u = dot(origin, p) / determinant;
    if (u < -SEAM || u > 1 + SEAM) return undefined;
    const q = cross(origin, first);
    const v = dot(ray, q) / determinant;
    const part = dot(second, q) / determinant;
    return v >= -SEAM && u + v <= 1 + SEAM && part > 0 && part < 1 ? { part, isBack: determinant < 0 } : undefined;
  }
}

const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
