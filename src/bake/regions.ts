import { BakedSurface } from "../space/mesh/baked-surface.ts";
import { inTreeOrder, type Vec3 } from "../space/mesh/box-tree.ts";
import {
  type BakedPolygon,
  decodePolygons,
  encodePolygons,
  type PolygonTable,
  type Walker,
} from "../space/mesh/format.ts";
import { areaOf, centreOf, groundDistance, type Polygon, raised } from "../space/mesh/polygon.ts";
import type { Surface } from "../space/mesh/surface.ts";
import type { Level } from "./level.ts";
import type { Outline } from "./polygons.ts";

/** In square metres. An island that is smaller than this, and low, is the top of a table or a bed. */
const FURNITURE_AREA = 6;
/** In metres: how far from the top of a piece of furniture the floor may begin. */
const FURNITURE_GAP = 1.5;

const ordered = <T extends Outline>(polygons: readonly T[]): T[] =>
  Array.from(
    inTreeOrder(polygons.length, (i) => centreOf((polygons[i] as T).corners)),
    (i) => polygons[i] as T,
  );

/**
 * Numbers the connected regions of a surface. It leaves out those on top of furniture and inside solid things, or a
 * place there would snap to where nobody can go.
 */
export function inRegions(outlines: readonly Outline[], level: Level, walker: Walker): BakedPolygon[] {
  if (outlines.length === 0) return [];
  const table = decodePolygons(encodePolygons(ordered(outlines).map((outline) => ({ ...outline, region: 0 }))));
  const surface = new BakedSurface(table as PolygonTable, walker);
  const seen = new Set<Polygon>();
  const regions: Polygon[][] = [];
  for (const polygon of surface.polygons) {
    if (seen.has(polygon)) continue;
    const region = surface.flood(polygon);
    for (const each of region) seen.add(each);
    if (!isFurniture(region, surface, walker) && !isInsideSolid(region, level, walker)) regions.push([...region]);
  }
  return ordered(
    regions.flatMap((polygons, region) => polygons.map(({ kind, corners }) => ({ kind, region, corners }))),
  );
}

function isFurniture(region: ReadonlySet<Polygon>, surface: Surface, { height, climb }: Walker): boolean {
  if ([...region].reduce((sum, { corners }) => sum + areaOf(corners), 0) >= FURNITURE_AREA) return false;
  const isOverFloor = (corner: Vec3) =>
    surface.locationsNear(corner, FURNITURE_GAP).some(({ polygon, at }) => {
      const drop = corner[2] - at[2];
      return !region.has(polygon) && drop > climb && drop < 0.8 * height && groundDistance(corner, at) <= FURNITURE_GAP;
    });
  return [...region].some(({ corners }) => corners.some(isOverFloor));
}

// biome-ignore format: a table
const OUTWARDS: Vec3[] = [[0, 0, 1], [1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]];
const FAR = 1_000;

/** The ground runs on under a crate or a terrace. From in there, one sees nothing but the backs of triangles. */
function isInsideSolid(region: ReadonlySet<Polygon>, { triangles }: Level, { height }: Walker): boolean {
  return [...region].every(({ corners }) => {
    const from = raised(centreOf(corners), height / 2);
    const [above, ...around] = OUTWARDS.map(
      ([x, y, z]) => triangles.firstHit(from, [from[0] + FAR * x, from[1] + FAR * y, from[2] + FAR * z])?.isBack,
    );
    // Where two solids touch or overlap, a ray may meet the front of the other first.
    return above === true && !around.includes(undefined) && around.filter(Boolean).length >= 2;
  });
}
