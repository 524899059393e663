import type { Geometry, WorldMap } from "../../schemas/map.ts";
import { LIMITS } from "../core/limits.ts";
import { isObject } from "../core/value.ts";
import { MapError } from "../space/map-error.ts";
import type { MapObject } from "../space/map-object.ts";
import { inTreeOrder, type Vec3 } from "../space/mesh/box-tree.ts";
import { Triangles } from "../space/mesh/triangles.ts";
import { OPEN, Terrain, type TerrainKind } from "../space/terrain.ts";

/** What a glTF file gives. */
export interface GeometryWithObjects extends Geometry {
  objects?: MapObject[];
}

const refuse = (message: string, key?: string) => new MapError(key ? `map.mesh.${key}` : "map.mesh", message);

const isList = (value: unknown): value is ArrayLike<number> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** A level's triangles in the engine's axes, each with its kind of terrain. */
export class Level {
  readonly triangles: Triangles;
  /** The keys of `terrain` that name nothing in the level. */
  readonly unmatched: string[];
  readonly least: Vec3 = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  readonly most: Vec3 = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];
  readonly #terrain: Terrain;
  readonly #kindOf: Uint8Array;

  constructor(geometry: Geometry, written: WorldMap["terrain"]) {
    const coordinates = coordinatesOf(geometry);
    for (const [i, n] of coordinates.entries()) {
      this.least[i % 3] = Math.min(this.least[i % 3] as number, n);
      this.most[i % 3] = Math.max(this.most[i % 3] as number, n);
    }
    this.#checkSize();
    const terrain = new Terrain(written);
    const groups = groupsOf(geometry);
    const kinds = new Uint8Array(coordinates.length / 9).fill(OPEN);
    for (const { name, start, count } of groups) {
      const kind = terrain.numbers.get(name);
      if (kind !== undefined) kinds.fill(kind, start / 3, (start + count) / 3);
    }
    const order = orderOfTriangles(coordinates);
    this.triangles = new Triangles(reordered(coordinates, order));
    this.#kindOf = Uint8Array.from(order, (i) => kinds[i] as number);
    this.#terrain = terrain;
    this.unmatched = [...terrain.numbers.keys()].filter((key) => !groups.some(({ name }) => name === key));
  }

  get count(): number {
    return this.#kindOf.length;
  }

  /** Such as "20 by 10 m, and 3 m high". */
  get extent(): string {
    const [x, y, z] = this.most.map((n, axis) => Number((n - (this.least[axis] as number)).toPrecision(4)));
    return `${x} by ${y} m, and ${z} m high`;
  }

  kindOf(triangle: number): number {
    return this.#kindOf[triangle] as number;
  }

  /** Undefined for a triangle that is solid, as most are. */
  blocksOf(triangle: number): TerrainKind["blocks"] | undefined {
    const kind = this.kindOf(triangle);
    return kind === OPEN || this.#terrain.keepsWalls(kind) ? undefined : this.#terrain.kinds[kind]?.blocks;
  }

  #checkSize(): void {
    const [x, y, z] = this.most.map((n, axis) => n - (this.least[axis] as number)) as Vec3;
    const { levelSide, levelArea, levelHeight, levelOffset } = LIMITS;
    if (Math.max(x, y) > levelSide || x * y > levelArea || z > levelHeight) {
      const limit = `the limit is ${levelSide} m along a side, ${levelArea} m² and ${levelHeight} m of height`;
      const advice =
        "If it is in centimetres, scale it by 0.01; otherwise crop its ground and sky, or split it into `maps`";
      throw refuse(`the level measures ${this.extent}; ${limit}. ${advice}`);
    }
    if ([...this.least, ...this.most].some((n) => Math.abs(n) > levelOffset)) {
      throw refuse(`the level is over ${levelOffset} m from the origin; move it nearer`);
    }
  }
}

export function orderOfTriangles(coordinates: Float32Array): Uint32Array {
  const mean = (i: number) =>
    ((coordinates[i] as number) + (coordinates[i + 3] as number) + (coordinates[i + 6] as number)) / 3;
  return inTreeOrder(coordinates.length / 9, (i) => [mean(9 * i), mean(9 * i + 1), mean(9 * i + 2)]);
}

/** The coordinates of some of the triangles. */
export function reordered(coordinates: Float32Array, order: ArrayLike<number>): Float32Array {
  const picked = new Float32Array(9 * order.length);
  for (let i = 0; i < picked.length; i++)
    picked[i] = coordinates[9 * (order[Math.floor(i / 9)] as number) + (i % 9)] as number;
  return picked;
}

/** Swapping two axes mirrors a triangle, so two of its corners are swapped as well. Doing it twice changes nothing. */
export function swapAxes(coordinates: Float32Array): Float32Array {
  const sources = [0, 2, 1, 6, 8, 7, 3, 5, 4];
  return coordinates.map((_, i) => coordinates[i - (i % 9) + (sources[i % 9] as number)] as number);
}

function coordinatesOf({ positions, indices }: Geometry): Float32Array {
  if (!isList(positions) || positions.length % 3 !== 0) {
    throw refuse("expected a flat list of numbers, with three for each vertex", "positions");
  }
  const vertices = positions.length / 3;
  const corners = indices === undefined ? vertices : isList(indices) ? indices.length : Number.NaN;
  if (corners % 3 !== 0)
    throw refuse("expected a flat list of vertex numbers, with three for each triangle", "indices");
  if (corners === 0) throw refuse("the level has no triangles; export its floors and walls with it");
  checkTriangleCount(corners / 3);
  const coordinates = new Float32Array(3 * corners);
  for (let corner = 0; corner < corners; corner++) {
    const vertex = indices ? (indices[corner] as number) : corner;
    if (!Number.isInteger(vertex) || vertex < 0 || vertex >= vertices) {
      throw refuse(`there is no vertex ${vertex}; \`positions\` has ${vertices}, counted from 0`, `indices[${corner}]`);
    }
    for (let axis = 0; axis < 3; axis++) {
      const n = positions[3 * vertex + axis];
      if (!Number.isFinite(n))
        throw refuse("this is not a finite number; correct it", `positions[${3 * vertex + axis}]`);
      coordinates[3 * corner + axis] = n as number;
    }
  }
  return swapAxes(coordinates);
}

export function checkTriangleCount(count: number): void {
  if (count <= LIMITS.levelTriangles) return;
  throw refuse(`the limit is ${LIMITS.levelTriangles} triangles; export only the floors, walls and furniture`);
}

function groupsOf({ groups = [] }: Geometry): NonNullable<Geometry["groups"]> {
  const isWhole = (n: unknown) => typeof n === "number" && n >= 0 && n % 3 === 0;
  const isGroup = (group: unknown) =>
    isObject(group) && typeof group.name === "string" && isWhole(group.start) && isWhole(group.count);
  if (Array.isArray(groups) && groups.every(isGroup)) return groups;
  throw refuse("expected a list of { name, start, count }, in which both numbers are multiples of three", "groups");
}
