import { type Pen, paint } from "./pen.ts";
import type { Floor } from "./picture.ts";

const LEAST_SCALE_WITH_GRID = 10;
/** The part of a tile that shows as a wall's front. */
const WALL_HEIGHT = 0.22;

/** The floor, its grid and its walls. It costs what is on the screen, however large the map. */
export function drawGround(pen: Pen, floor: Floor | null): void {
  const { context, camera, palette } = pen;
  context.fillStyle = floor ? palette.outside : palette.floor;
  context.fillRect(0, 0, camera.width, camera.height);

  const [west, north] = camera.toWorld([0, 0]).map(Math.floor) as [number, number];
  const [east, south] = camera.toWorld([camera.width, camera.height]).map(Math.ceil) as [number, number];
  const left = Math.max(west, floor?.left ?? west);
  const top = Math.max(north, floor?.top ?? north);
  const right = Math.min(east, floor ? floor.left + (floor.rows[0]?.length ?? 0) : east);
  const bottom = Math.min(south, floor ? floor.top + floor.rows.length : south);
  if (left >= right || top >= bottom) return;

  // Whole pixels, so that neighbouring cells leave no seam.
  const px = (x: number) => Math.round(camera.toScreen([x, 0])[0]);
  const py = (y: number) => Math.round(camera.toScreen([0, y])[1]);
  const fill = (colour: string, x0: number, y0: number, x1: number, y1: number) => {
    context.fillStyle = colour;
    context.fillRect(px(x0), py(y0), px(x1) - px(x0), py(y1) - py(y0));
  };
  fill(palette.floor, left, top, right, bottom);

  if (camera.scale >= LEAST_SCALE_WITH_GRID) {
    context.beginPath();
    for (let x = left; x < right; x++) context.rect(px(x), py(top), 1, py(bottom) - py(top));
    for (let y = top; y < bottom; y++) context.rect(px(left), py(y), px(right) - px(left), 1);
    paint(pen, { fill: palette.grid });
  }
  if (!floor) return;

  const hasFaces = camera.scale >= LEAST_SCALE_WITH_GRID;
  for (let y = top; y < bottom; y++) {
    if (py(y) === py(y + 1)) continue;
    const row = floor.rows[y - floor.top]?.slice(left - floor.left, right - floor.left) ?? "";
    for (const { index, 0: run } of row.matchAll(/#+/g)) {
      const [from, to] = [left + index, left + index + run.length];
      // A wall's top reaches up over the front of the wall behind it.
      if (hasFaces) fill(palette.wallFace, from, y + 1 - WALL_HEIGHT, to, y + 1);
      fill(palette.wall, from, y - (hasFaces ? WALL_HEIGHT : 0), to, y + 1 - (hasFaces ? WALL_HEIGHT : 0));
    }
  }
}
