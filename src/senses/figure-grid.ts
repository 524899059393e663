import { type MapName, mapOf } from "../core/position.ts";
import type { Figure } from "./figure.ts";

export interface Cell {
  readonly column: number;
  readonly row: number;
  readonly map: MapName;
  readonly figures: Figure[];
  /** This cell, and those of the eight around it that have any figures. */
  readonly around: Cell[];
  /** The last tick on which a figure in this cell changed. */
  changedAt: number;
  /** The same for all the cells `around`. */
  changedAroundAt: number;
}

const keyOf = (column: number, row: number, map: MapName) => `${column} ${row} ${map}`;

function removeFrom<T>(list: T[], item: T): void {
  list[list.indexOf(item)] = list.at(-1) as T;
  list.pop();
}

/**
 * A uniform grid for the sights that reach no further than its `side`. Its cells are linked to their neighbours, so
 * that an observer needs no lookup to find who is near, or to know that none of them has changed.
 */
export class FigureGrid {
  private readonly cells = new Map<string, Cell>();

  constructor(
    readonly side: number,
    /** Which of a figure's `cells` is this grid's. */
    readonly index: number,
  ) {}

  /** Puts a figure that is new, or has changed, in its cell. */
  place(figure: Figure, tick: number): void {
    const column = Math.floor(figure.x / this.side);
    const row = Math.floor(figure.y / this.side);
    const map = mapOf(figure.at);
    let cell = figure.cells[this.index];
    if (cell === undefined || cell.column !== column || cell.row !== row || cell.map !== map) {
      this.remove(figure, tick);
      cell = this.cells.get(keyOf(column, row, map)) ?? this.newCell(column, row, map);
      cell.figures.push(figure);
      figure.cells[this.index] = cell;
    }
    markChanged(cell, tick);
  }

  remove(figure: Figure, tick: number): void {
    const cell = figure.cells[this.index];
    if (!cell) return;
    markChanged(cell, tick);
    removeFrom(cell.figures, figure);
    if (cell.figures.length > 0) return;
    this.cells.delete(keyOf(cell.column, cell.row, cell.map));
    for (const other of cell.around) if (other !== cell) removeFrom(other.around, cell);
  }

  private newCell(column: number, row: number, map: MapName): Cell {
    const cell: Cell = { column, row, map, figures: [], around: [], changedAt: -1, changedAroundAt: -1 };
    this.cells.set(keyOf(column, row, map), cell);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const other = this.cells.get(keyOf(column + dx, row + dy, map));
        if (other) cell.around.push(other);
        if (other && other !== cell) other.around.push(cell);
      }
    }
    return cell;
  }
}

function markChanged(cell: Cell, tick: number): void {
  if (cell.changedAt === tick) return;
  cell.changedAt = tick;
  for (const other of cell.around) other.changedAroundAt = tick;
}
