import * as navcat from "navcat";
import type { Vec3 } from "../space/mesh/box-tree.ts";
import { areaOf, centreOf, HEIGHT_ERROR, raised } from "../space/mesh/polygon.ts";
import { kindOfArea, type VoxelGrid } from "./voxelise.ts";

export type Outline = { kind: number; corners: readonly Vec3[] };

// Recast's usual settings, in voxels.
const LEAST_REGION = 16;
const MERGED_REGION = 400;
const EDGE_ERROR = 1.3;
const CORNERS = 6;
const DETAIL_SPACING = 4;
/** In metres: how far the surface may stray from the floor. A flight of stairs still comes out as a ramp. */
const DETAIL_ERROR = 0.15;

/** The walkable surface of one tile, as flat convex polygons. */
export function polygonsOfTile(grid: VoxelGrid, tile: [x: number, y: number]): Outline[] {
  const context = navcat.BuildContext.create();
  const field = grid.voxelise(context, tile);
  if (!field) return [];
  navcat.buildDistanceField(field);
  navcat.buildRegions(context, field, grid.border, LEAST_REGION, MERGED_REGION);
  const contours = navcat.buildContours(
    context,
    field,
    EDGE_ERROR,
    0,
    navcat.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES,
  );
  const mesh = navcat.buildPolyMesh(context, contours, CORNERS);
  if (mesh.nPolys === 0) return [];
  const detail = navcat.buildPolyMeshDetail(context, mesh, field, DETAIL_SPACING * grid.cell, DETAIL_ERROR);
  return navcat.polyMeshToTilePolys(mesh).polys.flatMap(({ vertices, area }, i) => {
    const [firstVertex = 0, vertexCount = 0, firstTriangle = 0, triangleCount = 0] = detail.meshes.slice(
      4 * i,
      4 * i + 4,
    );
    const points = Array.from({ length: vertexCount }, (_, n) => {
      const [x, z, y] = detail.vertices.slice(3 * (firstVertex + n), 3 * (firstVertex + n + 1)) as Vec3;
      return onFloor(grid, [x, y, z]);
    });
    const outline = anticlockwise(points.slice(0, vertices.length));
    const triangles = Array.from({ length: triangleCount }, (_, n) => {
      const start = 4 * (firstTriangle + n);
      return anticlockwise(detail.triangles.slice(start, start + 3).map((index) => points[index] as Vec3));
    });
    const pieces = isFlat(outline, points) ? [outline] : triangles;
    return pieces.filter((corners) => areaOf(corners) > 1e-4).map((corners) => ({ kind: kindOfArea(area), corners }));
  });
}

const anticlockwise = (corners: Vec3[]): Vec3[] => (areaOf(corners) < 0 ? corners.toReversed() : corners);

/** Voxels round heights up. This puts a point back on the level's own floor, to the millimetre. */
function onFloor({ level, walker, step }: VoxelGrid, at: Vec3): Vec3 {
  const [from, to] = [raised(at, 2 * step), raised(at, -walker.climb - 3 * step)];
  const part = level.triangles.firstHit(from, to)?.part;
  const height = part === undefined ? at[2] - step : from[2] + (to[2] - from[2]) * part;
  return [at[0], at[1], height].map((n) => Math.round(n * 1_000) / 1_000) as Vec3;
}

/** Whether some points all lie near the plane of a polygon. Its normal is found by Newell's method. */
function isFlat(corners: readonly Vec3[], points: readonly Vec3[]): boolean {
  const [x, y, z] = centreOf(corners);
  const ground = areaOf(corners);
  const slopeX = areaOf(corners.map((corner) => [corner[2], corner[1], 0])) / ground;
  const slopeY = areaOf(corners.map((corner) => [corner[0], corner[2], 0])) / ground;
  return points.every((at) => Math.abs(z + (at[0] - x) * slopeX + (at[1] - y) * slopeY - at[2]) <= HEIGHT_ERROR / 2);
}
