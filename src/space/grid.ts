import { blocksWalking, Terrain, type TerrainKind } from "./terrain.ts";

/** The cells of a map. It never changes, so every scene of one world shares it. */
export class Grid {
  constructor(
    readonly left: number,
    readonly top: number,
    readonly width: number,
    readonly height: number,
    /** Each cell's index in `kinds`, row by row. */
    readonly cells: Uint8Array,
    readonly kinds: readonly TerrainKind[] = new Terrain().kinds,
    /** The walls between cells, row by row, if there are any. */
    readonly edges?: Uint8Array,
    /** Whether paths go at any angle. */
    readonly isSmooth = false,
  ) {}

  get hasWalls(): boolean {
    return this.edges !== undefined || this.cells.some((kind) => blocksWalking(this.kinds[kind] as TerrainKind));
  }

  smoothed(): Grid {
    return new Grid(this.left, this.top, this.width, this.height, this.cells, this.kinds, this.edges, true);
  }

  contains(x: number, y: number): boolean {
    return x >= this.left && x < this.left + this.width && y >= this.top && y < this.top + this.height;
  }

  /** Whether cell (x, y) blocks walking, as does everything outside the map. */
  isBlocked(x: number, y: number): boolean {
    if (!this.contains(x, y)) return true;
    return blocksWalking(this.kinds[this.cells[(y - this.top) * this.width + x - this.left] as number] as TerrainKind);
  }

  /** The map as text, starting at (`left`, `top`), with a character for each of `kinds`. By default `#` and `.`. */
  rows(characters: readonly string[] = this.kinds.map((kind) => (blocksWalking(kind) ? "#" : "."))): string[] {
    return Array.from({ length: this.height }, (_, y) => {
      const row = this.cells.subarray(y * this.width, (y + 1) * this.width);
      return Array.from(row, (kind) => characters[kind]).join("");
    });
  }
}
