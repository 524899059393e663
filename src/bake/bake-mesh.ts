import type { BakedMesh, WorldMap } from "../../schemas/map.ts";
import { LIMITS } from "../core/limits.ts";
import { MapError } from "../space/map-error.ts";
import { encodePoints, encodePolygons, MESH_FORMAT, settingsOf, type Walker, walkerOf } from "../space/mesh/format.ts";
import { type GeometryWithObjects, Level } from "./level.ts";
import { occludersOf } from "./occluders.ts";
import { type Outline, polygonsOfTile } from "./polygons.ts";
import { inRegions } from "./regions.ts";
import { VoxelGrid } from "./voxelise.ts";

export type BakeSettings = Pick<WorldMap, "walker" | "terrain">;

/** Turns a level into the surface that a walker fits on, and what blocks sight. `onProgress` is given 0 to 1. */
export function bakeMesh(
  geometry: GeometryWithObjects,
  settings: BakeSettings,
  onProgress?: (done: number) => void,
): BakedMesh {
  const level = new Level(geometry, settings.terrain);
  const walker = walkerOf(settings);
  const grid = new VoxelGrid(level, walker);
  const outlines: Outline[] = [];
  for (const [i, tile] of grid.tiles.entries()) {
    onProgress?.(i / grid.tiles.length);
    outlines.push(...polygonsOfTile(grid, tile));
    if (outlines.length > LIMITS.meshPolygons) {
      const advice = "smooth its ground, leave out clutter, or split it into scenes";
      throw new MapError("map.mesh", `the level bakes to over ${LIMITS.meshPolygons} polygons; ${advice}`);
    }
  }
  const polygons = inRegions(outlines, level, walker);
  if (polygons.length === 0)
    throw new MapError("map.mesh", `nothing in the level is walkable: ${whyNot(level, walker)}`);
  return {
    format: MESH_FORMAT,
    settings: settingsOf(settings),
    objects: geometry.objects ?? [],
    unmatched: level.unmatched,
    ...encodePolygons(polygons),
    occluders: encodePoints(occludersOf(level)),
  };
}

/** The likeliest cause, from the way that most of the level faces. */
function whyNot(level: Level, { radius, height, slope }: Walker): string {
  const flat = Math.cos((slope * Math.PI) / 180);
  const areas = { up: 0, down: 0, forbidden: 0 };
  for (let triangle = 0; triangle < level.count; triangle++) {
    const [x, y, z] = level.triangles.normalOf(triangle);
    const area = Math.sqrt(x * x + y * y + z * z);
    const isForbidden = ["walking", "both"].includes(level.blocksOf(triangle) ?? "");
    if (Math.abs(z) >= flat * area) areas[z < 0 ? "down" : isForbidden ? "forbidden" : "up"] += area;
  }
  if (areas.forbidden > areas.up) return "`terrain` blocks its floors; correct `blocks`";
  if (areas.down > 2 * areas.up) return "its floors face downwards; flip their normals";
  if (areas.up === 0) return `every face is steeper than ${slope}°; export it with Y up, or raise \`walker.slope\``;
  const walker = `a walker ${2 * radius} m wide and ${height} m tall`;
  return `it measures ${level.extent}, and no floor has room for ${walker}; export it in metres with Y up, or change \`walker\``;
}
