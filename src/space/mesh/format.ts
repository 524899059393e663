import type { WorldMap } from "../../../schemas/map.ts";
import { fingerprint } from "../../core/hash.ts";
import type { Vec3 } from "./box-tree.ts";
import { decodeVlq, encodeVlq } from "./vlq.ts";

// The stored form of a baked level; docs/formats.md describes it.

export const MESH_FORMAT = 1;

export type Walker = Required<NonNullable<WorldMap["walker"]>>;

const PERSON: Walker = { radius: 0.3, height: 1.8, climb: 0.4, slope: 45 };

export const walkerOf = ({ walker }: Pick<WorldMap, "walker">): Walker => ({
  radius: walker?.radius ?? PERSON.radius,
  height: walker?.height ?? PERSON.height,
  climb: walker?.climb ?? PERSON.climb,
  slope: walker?.slope ?? PERSON.slope,
});

/** A hash of the settings that a bake depends on. Costs are not among them. */
export const settingsOf = (map: Pick<WorldMap, "walker" | "terrain">): string =>
  fingerprint([walkerOf(map), Object.entries(map.terrain ?? {}).map(([name, { blocks }]) => [name, blocks])]);

export type BakedPolygon = { kind: number; region: number; corners: readonly Vec3[] };

/** Polygons as flat arrays. Polygon `i` has the numbers of `coordinates` from `starts[i]` up to `starts[i + 1]`. */
export type PolygonTable = { kinds: number[]; regions: number[]; starts: number[]; coordinates: Float64Array };

const PER_METRE = 1_000;

/** Millimetres, each as its difference from the same coordinate of the point before. */
export function encodePoints(coordinates: ArrayLike<number>): string {
  const whole = Int32Array.from(coordinates, (n) => Math.round(n * PER_METRE));
  return encodeVlq(whole.map((n, i) => n - (whole[i - 3] ?? 0)));
}

export function decodePoints(text: string): Float64Array {
  const whole = decodeVlq(text);
  const coordinates = new Float64Array(whole.length);
  for (let i = 0; i < whole.length; i++) {
    if (i >= 3) (whole[i] as number) += whole[i - 3] as number;
    coordinates[i] = (whole[i] as number) / PER_METRE;
  }
  return coordinates;
}

export const encodePolygons = (polygons: readonly BakedPolygon[]): { polygons: string; corners: string } => ({
  polygons: encodeVlq(polygons.flatMap(({ kind, region, corners }) => [kind, region, corners.length])),
  corners: encodePoints(polygons.flatMap(({ corners }) => corners.flat())),
});

/** Undefined if the two texts do not fit together. */
export function decodePolygons(baked: { polygons: string; corners: string }): PolygonTable | undefined {
  const numbers = decodeVlq(baked.polygons);
  const table: PolygonTable = { kinds: [], regions: [], starts: [0], coordinates: decodePoints(baked.corners) };
  let end = 0;
  for (let i = 0; i < numbers.length; i += 3) {
    const corners = numbers[i + 2] ?? 0;
    if (corners < 3 || corners > 12) return undefined;
    end += 3 * corners;
    table.kinds.push(numbers[i] as number);
    table.regions.push(numbers[i + 1] as number);
    table.starts.push(end);
  }
  return end > 0 && end === table.coordinates.length ? table : undefined;
}
