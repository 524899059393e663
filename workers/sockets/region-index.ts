import type { Area } from "../../schemas/live.ts";
import type { MapName } from "../../src/core/position.ts";
import { type Region, WHOLE_MAP } from "./area.ts";
import { BoxList } from "./box-list.ts";

/** In tiles. */
const CELL = 32;
/** The key of the list of items that are too large for a cell. */
const LARGE = -1;
const MOST_CELLS = 1_024;

// Cells very far apart may share a key, which only adds candidates.
const keyOf = (column: number, row: number) => ((column & 0x7fff) << 15) | (row & 0x7fff);
const cellOf = (edge: number) => Math.floor(edge / CELL);

/** An item is kept in the cell of its top left corner, so it reaches at most into the next cells. */
const keyOfItem = ([left, top, right, bottom]: Area) =>
  right - left <= CELL && bottom - top <= CELL ? keyOf(cellOf(left), cellOf(top)) : LARGE;

/** A loose grid for each map, which finds the items that an area gains or loses as it moves. */
export class RegionIndex<T extends Region> {
  readonly #maps = new Map<MapName, Map<number, BoxList<T>>>();

  add(item: T): void {
    const cells = this.#maps.get(item.map) ?? new Map<number, BoxList<T>>();
    const key = keyOfItem(item.area);
    const cell = cells.get(key) ?? new BoxList();
    cell.push(item, item.area);
    this.#maps.set(item.map, cells.set(key, cell));
  }

  remove(item: T): void {
    const cells = this.#maps.get(item.map);
    const key = keyOfItem(item.area);
    const cell = cells?.get(key);
    cell?.remove(item);
    if (cell?.isEmpty) cells?.delete(key);
  }

  /** The items that touch `region` and do not touch `other`. Null is everywhere. */
  onlyIn(region: Region | null, other: Region | null): T[] {
    const found: T[] = [];
    if (!other) return found;
    const area = region?.area ?? WHOLE_MAP;
    for (const map of region ? [region.map] : this.#maps.keys()) {
      const except = map === other.map ? other.area : undefined;
      for (const cell of this.#cellsNear(map, area)) cell?.touching(area, except, found);
    }
    return found;
  }

  #cellsNear(map: MapName, area: Area): Iterable<BoxList<T> | undefined> {
    const cells = this.#maps.get(map);
    if (!cells) return [];
    const [left, top] = [cellOf(area[0]) - 1, cellOf(area[1]) - 1];
    const columns = Math.max(1, cellOf(area[2]) - left + 1);
    const rows = Math.max(1, cellOf(area[3]) - top + 1);
    if (columns * rows > MOST_CELLS) return cells.values();
    const near = [cells.get(LARGE)];
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) near.push(cells.get(keyOf(left + column, top + row)));
    }
    return near;
  }
}
