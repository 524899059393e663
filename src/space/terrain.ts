import type { Blocks, WorldMap } from "../../schemas/map.ts";
import { LIMITS } from "../core/limits.ts";
import { MapError } from "./map-error.ts";

/** One kind of ground. `name` is its key in the map's `terrain`. */
export type TerrainKind = { name: string; cost: number; blocks: Blocks };

/** The numbers of the two kinds that every map has. */
export const OPEN = 0;
export const WALL = 1;

export const blocksWalking = ({ blocks }: TerrainKind): boolean => blocks === "walking" || blocks === "both";
export const blocksSight = ({ blocks }: TerrainKind): boolean => blocks === "sight" || blocks === "both";

/** A map's kinds of ground, numbered so that a cell fits in a byte. */
export class Terrain {
  readonly kinds: TerrainKind[] = [
    { name: "", cost: 1, blocks: "none" },
    { name: "", cost: 1, blocks: "both" },
  ];
  /** By key in the map's `terrain`. */
  readonly numbers = new Map<string, number>();
  readonly #keepsWalls = [false, false];

  constructor(written: WorldMap["terrain"] = {}) {
    if (Object.keys(written).length > LIMITS.terrainKinds) {
      throw new MapError("map.terrain", `the limit is ${LIMITS.terrainKinds} kinds of terrain; merge some`);
    }
    for (const [name, { cost = 1, blocks }] of Object.entries(written)) {
      this.numbers.set(name, this.kinds.length);
      this.kinds.push({ name, cost, blocks: blocks ?? "none" });
      this.#keepsWalls.push(blocks === undefined);
    }
  }

  /** Whether a kind leaves a wall under it standing. Only one that says what it blocks, such as a bridge, replaces it. */
  keepsWalls(kind: number): boolean {
    return this.#keepsWalls[kind] as boolean;
  }
}
