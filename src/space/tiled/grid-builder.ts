import type { Point } from "../../../schemas/common.ts";
import { distance, EPSILON, LEFT_EDGE, TOP_EDGE, tidy } from "../../core/geometry.ts";
import { Grid } from "../grid.ts";
import { MapError } from "../map-error.ts";
import { OPEN, Terrain, WALL } from "../terrain.ts";
import type { Line } from "./edges.ts";
import type { Chunk } from "./format.ts";
import { type Box, boxAround, type Shape } from "./shapes.ts";

/** Shapes are drawn by hand, so a shape that reaches less than this far into a cell leaves the cell open. */
const TOLERANCE = 0.1;

/** The work budget, counted in tiles: 64 full layers of the largest map. */
const MAX_WORK = 64 * 1_024 * 1_024;
/** The cost, in tiles, of starting a chunk and of testing one edge of a shape against one row. */
const CHUNK_WORK = 512;
const EDGE_WORK = 8;

/** Builds a `Grid` by painting tile layers and shapes onto its cells, from the bottom up. */
export class GridBuilder {
  readonly #cells: Uint8Array;
  #edges: Uint8Array | undefined;
  readonly #width: number;
  #work = 0;

  /** `right` and `bottom` are just outside the map. */
  constructor(
    private readonly bounds: Box,
    private readonly terrain = new Terrain(),
    private readonly maxWork = MAX_WORK,
  ) {
    this.#width = bounds.right - bounds.left;
    this.#cells = new Uint8Array(this.#width * (bounds.bottom - bounds.top));
  }

  toGrid(): Grid {
    const { left, top, bottom } = this.bounds;
    return new Grid(left, top, this.#width, bottom - top, this.#cells.slice(), this.terrain.kinds, this.#edges);
  }

  /** A tile whose kind is `OPEN` leaves its cell as it is. */
  paintTiles({ x, y, width, height }: Chunk, gids: Uint32Array, kindOf: (gid: number) => number): void {
    this.#spend(CHUNK_WORK + gids.length);
    // Tiles come in runs, so `kindOf` is asked once for each run.
    let lastGid = 0;
    let kind = OPEN;
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const gid = gids[row * width + column] as number;
        if (gid !== lastGid) kind = gid === 0 ? OPEN : kindOf(gid);
        lastGid = gid;
        if (kind !== OPEN) this.#paint(kind, y + row, x + column, x + column);
      }
    }
  }

  paintShape({ outline, isClosed }: Shape, kind = WALL): void {
    const thickness = isClosed ? thicknessOf(outline) : 0;
    // A thin wall gets no tolerance, or it could lie between two rows of cells and block neither.
    if (thickness > EPSILON) this.#paintArea(outline, thickness > 2 * TOLERANCE ? TOLERANCE : EPSILON, kind);
    else this.paintLines(outline, kind);
  }

  /** Puts a wall between the cells on either side of a line that joins two corners of the grid. */
  addEdge(line: Line): void {
    const { left, top, right, bottom } = this.bounds;
    const box = boxAround(line);
    const isLevel = box.top === box.bottom;
    const endX = Math.min(right, isLevel ? box.right : box.right + 1);
    const endY = Math.min(bottom, isLevel ? box.bottom + 1 : box.bottom);
    for (let y = Math.max(top, box.top); y < endY; y++) {
      for (let x = Math.max(left, box.left); x < endX; x++) {
        this.#spend(1);
        this.#edges ??= new Uint8Array(this.#cells.length);
        (this.#edges[(y - top) * this.#width + x - left] as number) |= isLevel ? TOP_EDGE : LEFT_EDGE;
      }
    }
  }

  /** Paints the cells that an area reaches further than `tolerance` into. */
  #paintArea(outline: Point[], tolerance: number, kind: number): void {
    const { top, bottom } = boxAround(outline);
    const lastRow = Math.min(Math.floor(bottom), this.bounds.bottom - 1);
    for (let y = Math.max(Math.floor(top), this.bounds.top); y <= lastRow; y++) {
      this.#spendOnRow(outline.length);
      const spans: [number, number][] = [];
      const crossings: number[] = [];
      for (const [i, from] of outline.entries()) {
        const to = outline[(i + 1) % outline.length] as Point;
        const span = spanBetween(from, to, y + tolerance, y + 1 - tolerance);
        if (span) spans.push(span);
        if (from[1] <= y + 0.5 !== to[1] <= y + 0.5) crossings.push(xAt(from, to, y + 0.5));
      }
      crossings.sort((a, b) => a - b);
      for (let i = 1; i < crossings.length; i += 2) spans.push([crossings[i - 1] as number, crossings[i] as number]);
      for (const [left, right] of spans)
        this.#paint(kind, y, Math.floor(left + tolerance), Math.floor(right - tolerance));
    }
  }

  /** Paints the cells that a polyline passes through. */
  paintLines(outline: Point[], kind = WALL): void {
    const points = outline.filter((point, i) => i === 0 || distance(outline[i - 1] as Point, point) > 0);
    if (points.length === 1) this.#paintLine(kind, points[0] as Point, points[0] as Point);
    for (let i = 1; i < points.length; i++) this.#paintLine(kind, points[i - 1] as Point, points[i] as Point);
  }

  #paintLine(kind: number, from: Point, to: Point): void {
    const [firstRow, lastRow] = cellsUnder(Math.min(from[1], to[1]), Math.max(from[1], to[1]));
    for (let y = Math.max(firstRow, this.bounds.top); y <= Math.min(lastRow, this.bounds.bottom - 1); y++) {
      this.#spendOnRow(1);
      const span = spanBetween(from, to, y, y + 1);
      if (span) this.#paint(kind, y, ...cellsUnder(tidy(span[0]), tidy(span[1])));
    }
  }

  #paint(kind: number, y: number, firstX: number, lastX: number): void {
    const { left, top, right, bottom } = this.bounds;
    const start = Math.max(firstX, left);
    const end = Math.min(lastX + 1, right);
    if (y < top || y >= bottom || start >= end) return;
    const origin = (y - top) * this.#width - left;
    const keepsWalls = this.terrain.keepsWalls(kind);
    if (!keepsWalls && end - start > 1) {
      this.#cells.fill(kind, origin + start, origin + end);
      return;
    }
    this.#spend(end - start - 1);
    for (let cell = origin + start; cell < origin + end; cell++) {
      if (!keepsWalls || this.#cells[cell] !== WALL) this.#cells[cell] = kind;
    }
  }

  #spendOnRow(edges: number): void {
    this.#spend(edges * EDGE_WORK + this.#width / 32);
  }

  #spend(work: number): void {
    this.#work += work;
    if (this.#work <= this.maxWork) return;
    throw new MapError(
      "map.tiled",
      `the layers unpack past the limit of ${MAX_WORK} tiles in all; merge or remove some`,
    );
  }
}

/** Whether a shape is a line or a sliver, which blocks every cell that it passes through. */
export const isThin = ({ outline, isClosed }: Shape): boolean =>
  outline.length > 1 && (!isClosed || thicknessOf(outline) <= 2 * TOLERANCE);

/** Twice a polygon's area over its perimeter. For a wall, straight or bent, that is about its thickness. */
function thicknessOf(outline: Point[]): number {
  const [x, y] = outline[0] as Point;
  let twiceArea = 0;
  let perimeter = 0;
  for (const [i, from] of outline.entries()) {
    const to = outline[(i + 1) % outline.length] as Point;
    twiceArea += (from[0] - x) * (to[1] - y) - (to[0] - x) * (from[1] - y);
    perimeter += distance(from, to);
  }
  return perimeter > 0 ? Math.abs(twiceArea) / perimeter : 0;
}

/** The first and last cell of a line along one axis. A cell that only the line's end touches is left out. */
const cellsUnder = (low: number, high: number): [number, number] => [
  Math.floor(low),
  Math.max(Math.floor(low), Math.ceil(high) - 1),
];

const xAt = (from: Point, to: Point, y: number): number =>
  from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]);

/** How far left and right an edge goes while it is between two heights. */
function spanBetween(from: Point, to: Point, top: number, bottom: number): [number, number] | undefined {
  if (Math.max(from[1], to[1]) < top || Math.min(from[1], to[1]) >= bottom) return undefined;
  const clipped = ([x, y]: Point) => (y < top ? xAt(from, to, top) : y > bottom ? xAt(from, to, bottom) : x);
  const a = clipped(from);
  const b = clipped(to);
  return [Math.min(a, b), Math.max(a, b)];
}
