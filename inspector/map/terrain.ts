import type { Blocks } from "../../schemas/map.ts";
import { clamp } from "../../src/core/curve.ts";
import type { Floor } from "./contents.ts";
import type { Palette } from "./palette.ts";
import { faded } from "./surface.ts";

export type TerrainKind = NonNullable<Floor["terrain"]>["kinds"][string];

/** What a cell stops. Everything outside the map is a wall. */
export function blocksAt({ left, top, rows, terrain }: Floor, x: number, y: number): Blocks {
  const character = (terrain?.rows ?? rows)[Math.floor(y) - top]?.[Math.floor(x) - left] ?? "#";
  return character === "#" ? "both" : (terrain?.kinds[character]?.blocks ?? "none");
}

/** The bits for the walls along a cell's top and its left side. */
export const edgesAt = ({ left, top, edges }: Floor, x: number, y: number) => Number(edges?.[y - top]?.[x - left] ?? 0);

/** The kinds of ground that a map shows. What a mesh forbids is simply not there. */
export function terrainOf(floor: Floor | null): TerrainKind[] {
  if (!floor?.mesh) return Object.values(floor?.terrain?.kinds ?? {});
  const { costs, polygons } = floor.mesh;
  const shown = Object.entries(costs).filter(([name]) => polygons.some(({ terrain }) => terrain === name));
  return shown.map(([name, cost]) => ({ name, cost, blocks: "none" }));
}

/** Ground that blocks is coloured by what it blocks. Other ground is greener the dearer it is, or sandy if it is cheap. */
export function terrainColour({ cost, blocks }: TerrainKind, palette: Palette): string {
  if (blocks !== "none") return { walking: palette.water, sight: palette.screen, both: palette.wall }[blocks];
  const strength = clamp(0.25 + 0.2 * Math.abs(Math.log2(cost)), 0, 1);
  return faded(cost > 1 ? palette.rough : palette.road, strength);
}

export function describeTerrain({ name, cost, blocks }: TerrainKind): string {
  if (blocks === "none") return `${name} costs ${cost}`;
  return blocks === "both" ? `${name} is a wall` : `${name} blocks ${blocks}`;
}
