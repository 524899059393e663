import type { Point } from "../../schemas/common.ts";
import type { GridView, MeshView } from "../../schemas/map.ts";
import type { EntityView } from "../../schemas/views.ts";
import { type Bound, boundOfBox } from "./bounds.ts";
import { LEFT_EDGE, TOP_EDGE } from "./geometry.ts";
import { memoize } from "./memoize.ts";
import { MeshWalls } from "./mesh-walls.ts";
import type { MapName } from "./position.ts";

/** Doors open and shut, but the outline of a mesh is indexed once. */
const wallsOf = memoize((mesh: MeshView) => new MeshWalls(mesh));

/** What cannot be walked on, for whoever has only a map's view and the entities that block it. */
export class Walls {
  readonly #doorCells = new Set<string>();
  readonly #meshDoors: EntityView[] = [];

  /** `grid` is null on open ground, where doors block nothing. */
  constructor(
    private readonly grid: GridView | null,
    map: MapName,
    entities: Iterable<EntityView>,
  ) {
    for (const each of entities) {
      const isShut = each.blocks && each.enabled && each.carriedBy === undefined;
      if (!grid || !isShut || each.map !== map) continue;
      if (grid.mesh) this.#meshDoors.push(each);
      else this.#shut(grid, each.at, each.size);
    }
  }

  /**
   * A bound for each wall near a point. Each wall lies wholly behind its bound, so a step that keeps to them all crosses
   * none. They change smoothly as the point moves, which narrows a crowd into a doorway.
   */
  boundsAt(at: Point): Bound[] {
    const { grid } = this;
    const x = at[0];
    const y = at[1];
    const bounds: Bound[] = [];
    if (!grid) return bounds;
    if (grid.mesh) return wallsOf(grid.mesh).boundsAt(at, this.#meshDoors);
    const add = (left: number, top: number, width: number, height: number) =>
      bounds.push(...boundOfBox(at, left, top, width, height));
    for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
      for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
        const isOpen = grid.rows[row - grid.top]?.[column - grid.left] === ".";
        if (!isOpen || (this.#doorCells.size > 0 && this.#doorCells.has(`${column} ${row}`))) add(column, row, 1, 1);
        if (!grid.edges) continue;
        const edges = Number(grid.edges[row - grid.top]?.[column - grid.left] ?? 0);
        if (edges & TOP_EDGE) add(column, row, 1, 0);
        if (edges & LEFT_EDGE) add(column, row, 0, 1);
      }
    }
    return bounds;
  }

  /** A door blocks each cell that it overlaps. Touching a cell is not overlapping it. */
  #shut({ left, top, rows }: GridView, at: Point, size: Point = [0, 0]): void {
    const span = (axis: 0 | 1, first: number, cells: number): Point => {
      const half = Math.max(size[axis] / 2 - 1e-8, 0);
      return [Math.max(first, Math.floor(at[axis] - half)), Math.min(first + cells - 1, at[axis] + half)];
    };
    const [[x0, x1], [y0, y1]] = [span(0, left, rows[0]?.length ?? 0), span(1, top, rows.length)];
    for (let y = y0; y <= y1; y++) for (let x = x0; x <= x1; x++) this.#doorCells.add(`${x} ${y}`);
  }
}
