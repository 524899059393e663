import type { Point } from "../../../schemas/common.ts";
import type { WorldMap } from "../../../schemas/map.ts";
import { pathTo } from "../../core/problems.ts";
import { MAX_FILES, matchNames, readExternal, tooManyFiles } from "./external.ts";
import { readAs, Tile, Tileset, TilesetRef } from "./format.ts";
import { type Properties, readProperties } from "./properties.ts";

/** Masks a global tile id. The top four bits say how the tile is flipped and rotated. */
export const TILE_BITS = 0x0fff_ffff;

export type TileInfo = { tag: string; properties: Properties; hasShapes: boolean; size: Point };

/** How a tile is drawn as an object, in pixels. */
export type TileImage = { alignment: string; offset: Point; size: Point };

type TilesetInfo = { image: TileImage; tiles: Map<number, TileInfo> };

const NO_IMAGE: TileImage = { alignment: "", offset: [0, 0], size: [0, 0] };

/** The tilesets of one map, embedded and external, by the global tile ids that its layers use. */
export class Tilesets {
  /** Highest `firstgid` first. */
  readonly #sets: (TilesetInfo & { firstgid: number; source?: string })[];

  constructor(listed: unknown[], external: WorldMap["tilesets"] = {}) {
    if (listed.length > MAX_FILES) throw tooManyFiles("tileset");
    const pathOf = (i: number) => pathTo("map.tiled.tilesets", i);
    const uses = listed.map((item, i) => readAs(TilesetRef, item, pathOf(i)));
    const sources = uses.map(({ source }) => source).filter(isFile);
    const files = readExternal("tileset", new Set(sources), external, readTileset);
    this.#sets = uses
      .map(({ firstgid, source }, i) => ({
        ...(files.get(source) ?? readTileset(listed[i], pathOf(i))),
        firstgid,
        source,
      }))
      .sort((a, b) => b.firstgid - a.firstgid);
  }

  lookUp(gid: number): { image: TileImage; tile: TileInfo | undefined } {
    const id = gid & TILE_BITS;
    const set = this.#sets.find(({ firstgid }) => firstgid <= id);
    const image = set?.image ?? NO_IMAGE;
    const tile = set?.tiles.get(id - set.firstgid);
    return { image: tile ? { ...image, size: tile.size } : image, tile };
  }

  /** Every tile that has properties, shapes or an image of its own. */
  tiles(): TileInfo[] {
    return this.#sets.flatMap(({ tiles }) => [...tiles.values()]);
  }

  /** Where the ids of an external tileset start, if the map uses it. */
  firstGidOf(file: string): number | undefined {
    const source = matchNames([file], this.#sets.map(({ source }) => source).filter(isFile)).get(file);
    return source === undefined ? undefined : this.#sets.find((set) => set.source === source)?.firstgid;
  }

  /** Those of `tiles()` that a layer can use, by their global ids. */
  byGid(): Map<number, TileInfo> {
    const found = new Map<number, TileInfo>();
    let end = TILE_BITS + 1;
    for (const { firstgid, tiles } of this.#sets) {
      for (const [id, tile] of tiles) if (firstgid + id < end) found.set(firstgid + id, tile);
      end = firstgid;
    }
    return found;
  }
}

/** A source that starts with ":/" is built into Tiled, and has no file to give. */
const isFile = (source: string | undefined): source is string => source !== undefined && !source.startsWith(":/");

function readTileset(file: unknown, path: string): TilesetInfo {
  const { objectalignment, tileoffset, tilewidth, tileheight, ...lists } = readAs(Tileset, file, path);
  const tiles = new Map<number, TileInfo>();
  for (const list of ["tiles", "tileproperties"] as const) {
    for (const [i, item] of lists[list].entries()) {
      const tilePath = pathTo(path, list, i);
      const tile = readAs(Tile, item, tilePath);
      const known = tiles.get(tile.id);
      tiles.set(tile.id, {
        tag: tile.class || tile.type || (known?.tag ?? ""),
        properties: readProperties(tile.properties, tilePath),
        hasShapes: Boolean(tile.objectgroup?.objects.length || known?.hasShapes),
        size: known?.size ?? [
          tile.width || tile.imagewidth || tilewidth,
          tile.height || tile.imageheight || tileheight,
        ],
      });
    }
  }
  const offset: Point = [tileoffset.x ?? 0, tileoffset.y ?? 0];
  return { image: { alignment: objectalignment, offset, size: [tilewidth, tileheight] }, tiles };
}
