import type { Point } from "../../../schemas/common.ts";
import type { WorldMap } from "../../../schemas/map.ts";
import { LIMITS } from "../../core/limits.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { MapError } from "../map-error.ts";
import { type Wall, warnOfClosedCorridors } from "./closed-corridors.ts";
import { Chunk, readAs, readFile, TiledMap } from "./format.ts";
import { GridBuilder, isThin } from "./grid-builder.ts";
import { type PlacedLayer, placeLayers } from "./layers.ts";
import { warnOfNoWalls } from "./no-walls.ts";
import { readObjects } from "./objects.ts";
import { flagOf } from "./properties.ts";
import { type Box, boxAround, type Shape } from "./shapes.ts";
import { readTemplates } from "./templates.ts";
import { gidsOf } from "./tile-data.ts";
import { TILE_BITS, type TileInfo, Tilesets } from "./tilesets.ts";

const PATH = "map.tiled";

export function readTiled(file: unknown, options: WorldMap, problems: Problems) {
  const map = readAs(TiledMap, readFile(file, "map", PATH), PATH);
  if (map.orientation !== "orthogonal" && map.orientation !== "isometric") {
    const message = `the map is ${quote(map.orientation)}, and only orthogonal and isometric maps can be walked on; draw its walls in one of those, or in \`rows\``;
    throw new MapError(pathTo(PATH, "orientation"), message);
  }
  const property = options.blocked?.property ?? "collides";
  const layers = placeLayers(map, { layers: options.blocked?.layers, property });
  const chunks = layers.flatMap((layer) =>
    chunksOf(layer, map).map((chunk) => ({ chunk: asDrawn(chunk, layer, map), stored: chunk, layer })),
  );
  const builder = new GridBuilder(
    boundsOf(
      map,
      chunks.flatMap(({ chunk, stored }) => [chunk, stored]),
    ),
  );
  const tilesets = new Tilesets(map.tilesets, options.tilesets);

  const isBlockingTile = (tile: TileInfo) =>
    flagOf(tile.properties, property) ?? (tile.hasShapes && options.blocked?.shapes === true);
  const flagged = tilesets.gidsWhere(isBlockingTile);
  for (const { chunk, layer } of chunks) {
    builder.blockTiles(chunk, gidsOf(chunk, layer), (gid) => {
      const tile = gid & TILE_BITS;
      return tile !== 0 && (layer.blocks || flagged.has(tile));
    });
  }
  const templates = readTemplates(layers, options.templates ?? {}, tilesets);
  const thinWalls: Wall[] = [];
  const block = (shape: Shape, path: string) =>
    isThin(shape) ? thinWalls.push({ shape, path }) : builder.blockShape(shape);
  const objectsWith = readObjects(layers, { map, tilesets, templates, property, isBlockingTile, block });
  const solid = builder.toGrid();
  for (const { shape } of thinWalls) builder.blockShape(shape);
  const grid = builder.toGrid();

  if (!grid.hasWalls) warnOfNoWalls({ layers, tilesets, templates }, options.blocked, problems);
  if (thinWalls.length > 0) warnOfClosedCorridors(thinWalls, solid, grid, problems);
  return { grid, objectsWith };
}

/** A tile layer's rectangles of tiles: one, unless the map is infinite. */
function chunksOf(layer: PlacedLayer, map: TiledMap): Chunk[] {
  if (layer.type !== "tilelayer") return [];
  const { data, width = map.width, height = map.height } = layer;
  const chunks =
    data === undefined
      ? layer.chunks.map((chunk, i) => readAs(Chunk, chunk, pathTo(layer.path, "chunks", i)))
      : [{ x: 0, y: 0, width, height, data }];
  for (const chunk of chunks) checkSides(chunk.width, chunk.height, layer.path, `layer ${quote(layer.name)}`);
  return chunks;
}

/** Moves a chunk by its layer's offset, to the nearest cell. On an isometric map an offset means height, and is ignored. */
function asDrawn(chunk: Chunk, { offset }: PlacedLayer, map: TiledMap): Chunk {
  if (map.orientation === "isometric") return chunk;
  return {
    ...chunk,
    x: chunk.x + nearest(offset[0] / map.tilewidth),
    y: chunk.y + nearest(offset[1] / map.tileheight),
  };
}

/** Rounds halves towards zero: a layer drawn half a tile off still belongs to its own cells. */
const nearest = (cells: number): number => Math.sign(cells) * Math.ceil(Math.abs(cells) - 0.5);

function boundsOf(map: TiledMap, chunks: Chunk[]): Box {
  const corners = chunks.flatMap(({ x, y, width, height }): Point[] => [
    [x, y],
    [x + width, y + height],
  ]);
  const whole = { left: 0, top: 0, right: map.width, bottom: map.height };
  const bounds = map.infinite && chunks.length > 0 ? boxAround(corners) : whole;
  checkSides(bounds.right - bounds.left, bounds.bottom - bounds.top, PATH, "the map");
  return bounds;
}

function checkSides(width: number, height: number, path: string, what: string): void {
  if (width < 1 || height < 1) throw new MapError(path, `${what} has no cells; give it a width and a height`);
  if (width <= LIMITS.mapSide && height <= LIMITS.mapSide) return;
  const limit = `${LIMITS.mapSide} x ${LIMITS.mapSide}`;
  throw new MapError(path, `${what} is ${width} x ${height} tiles, and the limit is ${limit}; split it into scenes`);
}
