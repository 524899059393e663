import type { Point } from "../../../schemas/common.ts";
import type { WorldMap } from "../../../schemas/map.ts";
import { pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { MapError } from "../map-error.ts";
import { readAs, readFile, Tile, Tileset, TilesetUse } from "./format.ts";
import { flagOf, type Properties, readProperties } from "./properties.ts";

/** The four bits above these say how a tile is flipped and turned. */
export const TILE_BITS = 0x0fff_ffff;

const MOST_TILESETS = 256;

export type TileFacts = { tag: string; properties: Properties };
type TilesetFacts = { alignment: string; offset: Point; tiles: Map<number, TileFacts> };

/** From the strictest way of matching a tileset's name to the most forgiving. */
const SPELLINGS: ((name: string) => string)[] = [
  (name) => name,
  (name) => name.replaceAll("\\", "/").replace(/^(\.{0,2}\/)+/, ""),
  (name) => fileNameOf(name),
  (name) => fileNameOf(name).replace(/\.(tsx|tsj|json|xml)$/, ""),
];

const fileNameOf = (name: string) =>
  name
    .slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1)
    .normalize()
    .toLowerCase();

/** The tilesets of one map, embedded and external, by the global tile ids that its layers use. */
export class Tilesets {
  /** Highest `firstgid` first. */
  readonly #sets: (TilesetFacts & { firstgid: number })[];

  constructor(listed: unknown[], external: WorldMap["tilesets"] = {}) {
    if (Math.max(listed.length, Object.keys(external).length) > MOST_TILESETS) {
      throw new MapError(
        "map.tilesets",
        `there are more than ${MOST_TILESETS} tilesets; remove those that the map does not use`,
      );
    }
    const pathOf = (i: number) => pathTo("map.tiled.tilesets", i);
    const uses = listed.map((item, i) => readAs(TilesetUse, item, pathOf(i)));
    const sources = uses.map(({ source }) => source).filter(isFile);
    const keys = matchSources(sources, Object.keys(external));
    const files = new Map<string | undefined, TilesetFacts>();
    for (const key of new Set(keys.values())) {
      const path = pathTo("map.tilesets", key);
      files.set(key, readTileset(readFile(external[key], "tileset", path), path));
    }
    this.#sets = uses
      .map(({ firstgid, source }, i) => ({
        ...(files.get(keys.get(source)) ?? readTileset(listed[i], pathOf(i))),
        firstgid,
      }))
      .sort((a, b) => b.firstgid - a.firstgid);
  }

  lookUp(gid: number): { alignment: string; offset: Point; tile: TileFacts | undefined } {
    const id = gid & TILE_BITS;
    const set = this.#sets.find(({ firstgid }) => firstgid <= id);
    return { alignment: set?.alignment ?? "", offset: set?.offset ?? [0, 0], tile: set?.tiles.get(id - set.firstgid) };
  }

  /** The global ids of the tiles on which a property is true. */
  flagged(property: string): Set<number> {
    const gids = new Set<number>();
    let end = TILE_BITS + 1;
    for (const { firstgid, tiles } of this.#sets) {
      for (const [id, { properties }] of tiles) {
        if (firstgid + id < end && flagOf(properties, property)) gids.add(firstgid + id);
      }
      end = firstgid;
    }
    return gids;
  }
}

/** A source that starts with ":/" is built into Tiled, and has no file to give. */
const isFile = (source: string | undefined): source is string => source !== undefined && !source.startsWith(":/");

/** Which key of `map.tilesets` each source means. A key that one source matches is not offered to a looser match. */
function matchSources(sources: string[], keys: string[]): Map<string | undefined, string> {
  const matched = new Map<string | undefined, string>();
  const unmatched = new Set(sources);
  const free = new Set(keys);
  for (const spell of SPELLINGS) {
    const spelt = (names: Set<string>) => [...names].map((name) => ({ name, spelling: spell(name) }));
    const wanted = spelt(unmatched);
    const offered = spelt(free);
    for (const { name, spelling } of wanted) {
      const [key, rival] = offered.filter((other) => other.spelling === spelling);
      if (!key || rival || wanted.some((other) => other.name !== name && other.spelling === spelling)) continue;
      matched.set(name, key.name);
      unmatched.delete(name);
      free.delete(key.name);
    }
  }
  if (unmatched.size === 0) return matched;
  const names = [...unmatched].slice(0, 10).map(quote).join(", ");
  throw new MapError(
    "map.tilesets",
    `the map uses the external tileset ${names}; put the file's contents here under that name, or embed it in the map`,
  );
}

function readTileset(file: unknown, path: string): TilesetFacts {
  const { objectalignment, tileoffset, ...lists } = readAs(Tileset, file, path);
  const tiles = new Map<number, TileFacts>();
  for (const list of ["tiles", "tileproperties"] as const) {
    for (const [i, item] of lists[list].entries()) {
      const tilePath = pathTo(path, list, i);
      const tile = readAs(Tile, item, tilePath);
      const tag = tile.class || tile.type || (tiles.get(tile.id)?.tag ?? "");
      tiles.set(tile.id, { tag, properties: readProperties(tile.properties, tilePath) });
    }
  }
  return { alignment: objectalignment, offset: [tileoffset.x ?? 0, tileoffset.y ?? 0], tiles };
}
