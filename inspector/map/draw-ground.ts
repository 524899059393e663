import { LEFT_EDGE, TOP_EDGE } from "../../src/core/geometry.ts";
import type { Floor } from "./contents.ts";
import { drawMesh } from "./draw-mesh.ts";
import { paint, type Surface } from "./surface.ts";
import { blocksAt, edgesAt, terrainColour } from "./terrain.ts";

const MIN_SCALE_FOR_DETAIL = 8;
/** In tiles: how much of a wall shows as its front, and how far its shadow falls. */
const WALL = { front: 0.24, shadow: 0.16 };
/** In tiles: half the thickness of a wall that runs between cells. */
const EDGE = 0.07;
const CORNER_PIXELS = 8;

/** The cells in view, and how to paint a box of them. */
interface VisibleCells {
  left: number;
  top: number;
  right: number;
  bottom: number;
  fill(colour: string, x0: number, y0: number, x1: number, y1: number): void;
}

export function drawGround(surface: Surface, floor: Floor | null, storey?: number): void {
  if (floor?.mesh) drawMesh(surface, floor.mesh, storey);
  else drawGrid(surface, floor);
}

/** Draws the floor, its grid, its terrain and its walls. Only the cells in view are visited, however large the map. */
function drawGrid(surface: Surface, floor: Floor | null): void {
  const { context, camera, palette } = surface;
  const cells = visibleCellsOf(surface, floor);
  const { left, top, right, bottom, fill } = cells;
  const hasDetail = camera.scale >= MIN_SCALE_FOR_DETAIL;
  context.fillStyle = palette.outside;
  context.fillRect(0, 0, camera.width, camera.height);
  if (left >= right || top >= bottom) return;

  context.save();
  if (floor) {
    outline(surface, floor);
    context.clip();
  }
  fill(palette.floor, left, top, right, bottom);
  if (hasDetail) {
    for (let x = left; x < right; x++) fill(palette.grid, x, top, x, bottom);
    for (let y = top; y < bottom; y++) fill(palette.grid, left, y, right, y);
  }
  if (floor) drawCells(surface, floor, cells);
  if (floor && hasDetail) drawRelief(surface, floor, cells);
  if (floor?.edges && camera.scale >= 2) drawEdges(surface, floor, cells);
  context.restore();
  if (!floor) return;
  outline(surface, floor);
  paint(surface, { stroke: palette.wallFace, width: 1 });
}

/** Rounds to device pixels, so that neighbouring cells leave no seam. */
const snapped = (pixels: number) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;

function visibleCellsOf({ context, camera }: Surface, floor: Floor | null): VisibleCells {
  const [west, north] = camera.toWorld([0, 0]).map(Math.floor) as [number, number];
  const [east, south] = camera.toWorld([camera.width, camera.height]).map(Math.ceil) as [number, number];
  return {
    left: Math.max(west, floor?.left ?? west),
    top: Math.max(north, floor?.top ?? north),
    right: Math.min(east, floor ? floor.left + (floor.rows[0]?.length ?? 0) : east),
    bottom: Math.min(south, floor ? floor.top + floor.rows.length : south),
    // At least one pixel wide and high, so that an empty box draws a line.
    fill(colour, x0, y0, x1, y1) {
      const [x = 0, y = 0] = camera.toScreen([x0, y0]).map(snapped);
      const [endX = 0, endY = 0] = camera.toScreen([x1, y1]).map(snapped);
      context.fillStyle = colour;
      context.fillRect(x, y, Math.max(1, endX - x), Math.max(1, endY - y));
    },
  };
}

function outline({ context, camera }: Surface, { left, top, rows }: Floor): void {
  const [x = 0, y = 0] = camera.toScreen([left, top]).map(Math.round);
  const [width, height] = [(rows[0]?.length ?? 0) * camera.scale, rows.length * camera.scale];
  const corner = Math.min(CORNER_PIXELS, camera.scale / 2);
  context.beginPath();
  context.roundRect(x + 0.5, y + 0.5, Math.round(width) - 1, Math.round(height) - 1, corner);
}

function drawCells({ camera, palette }: Surface, floor: Floor, { left, top, right, bottom, fill }: VisibleCells): void {
  const stride = Math.max(1, Math.floor(1 / camera.scale));
  const { rows, kinds = {} } = floor.terrain ?? { rows: floor.rows };
  const colours = new Map(Object.entries(kinds).map(([character, kind]) => [character, terrainColour(kind, palette)]));
  colours.set("#", palette.wall);
  for (let y = top; y < bottom; y += stride) {
    const row = rows[y - floor.top]?.slice(left - floor.left, right - floor.left) ?? "";
    for (const { index, 0: run } of row.matchAll(/([^.])\1*/g)) {
      const colour = colours.get(run[0] as string);
      if (colour) fill(colour, left + index, y, left + index + run.length, y + stride);
    }
  }
}

function drawEdges({ palette }: Surface, floor: Floor, { left, top, right, bottom, fill }: VisibleCells): void {
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const edges = edgesAt(floor, x, y);
      if (edges & TOP_EDGE) fill(palette.entityEdge, x - EDGE, y - EDGE, x + 1 + EDGE, y + EDGE);
      if (edges & LEFT_EDGE) fill(palette.entityEdge, x - EDGE, y - EDGE, x + EDGE, y + 1 + EDGE);
    }
  }
}

/** Where a wall meets the floor it gets an edge, and to the south a front and a shadow. */
function drawRelief({ palette }: Surface, floor: Floor, { left, top, right, bottom, fill }: VisibleCells): void {
  const isWall = (x: number, y: number) => blocksAt(floor, x, y) === "both";
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      if (!isWall(x, y)) continue;
      if (!isWall(x, y - 1)) fill(palette.wallFace, x, y, x + 1, y);
      if (!isWall(x - 1, y)) fill(palette.wallFace, x, y, x, y + 1);
      if (!isWall(x + 1, y)) fill(palette.wallFace, x + 1, y, x + 1, y + 1);
      if (isWall(x, y + 1)) continue;
      fill(palette.wallFace, x, y + 1 - WALL.front, x + 1, y + 1);
      fill(palette.shadow, x, y + 1, x + 1, y + 1 + WALL.shadow);
    }
  }
}
