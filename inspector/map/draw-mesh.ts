import type { Point } from "../../schemas/common.ts";
import type { MeshView } from "../../schemas/map.ts";
import { heightOf } from "../../src/core/position.ts";
import { grouped } from "../../src/core/value.ts";
import { storeysOf } from "./storeys.ts";
import { faded, paint, type Surface } from "./surface.ts";
import { terrainColour } from "./terrain.ts";

/** In metres: a polygon whose corners differ in height by more is a ramp or a flight of stairs. */
const SLOPE = 0.25;
const MIN_SCALE_FOR_EDGES = 8;

const heightsOf = (points: readonly Point[]) => points.map((point) => heightOf(point) ?? 0);

/** Draws where agents can walk on one storey, over a faint outline of those below. Stairs show on both of theirs. */
export function drawMesh(surface: Surface, mesh: MeshView, storey = storeysOf(mesh).main): void {
  const { context, camera, palette } = surface;
  const storeys = storeysOf(mesh);
  const spanOf = (points: readonly Point[]) => heightsOf(points).map((height) => storeys.atHeight(height));
  const isShown = (points: readonly Point[]) =>
    Math.min(...spanOf(points)) <= storey && Math.max(...spanOf(points)) >= storey;
  const traceAll = (shapes: readonly (readonly Point[])[]) => {
    context.beginPath();
    for (const points of shapes) {
      context.moveTo(...camera.toScreen(points.at(-1) as Point));
      for (const point of points) context.lineTo(...camera.toScreen(point));
    }
  };

  context.fillStyle = palette.outside;
  context.fillRect(0, 0, camera.width, camera.height);
  traceAll(mesh.walls.filter((line) => Math.max(...spanOf(line)) < storey));
  paint(surface, { stroke: faded(palette.wallFace, 0.45), width: 1 });

  const polygons = mesh.polygons.filter(({ corners }) => isShown(corners));
  const outlines = polygons.map(({ corners }) => corners);
  traceAll(outlines);
  paint(surface, { fill: palette.floor });
  for (const [name, shapes] of grouped(polygons.map(({ terrain, corners }) => [terrain, corners] as const))) {
    if (name === undefined) continue;
    traceAll(shapes);
    paint(surface, { fill: terrainColour({ name, cost: mesh.costs[name] ?? 1, blocks: "none" }, palette) });
  }
  traceAll(outlines.filter((corners) => Math.max(...heightsOf(corners)) - Math.min(...heightsOf(corners)) > SLOPE));
  paint(surface, { fill: faded(palette.wallFace, 0.3) });
  if (camera.scale >= MIN_SCALE_FOR_EDGES) {
    traceAll(outlines);
    paint(surface, { stroke: faded(palette.wallFace, 0.2), width: 1 });
  }
  traceAll(mesh.walls.filter(isShown));
  paint(surface, { stroke: palette.entityEdge });
}
