import type { Point } from "../../../schemas/common.ts";
import type { WorldMap } from "../../../schemas/map.ts";
import { LIMITS } from "../../core/limits.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import { quote, unknownName } from "../../core/suggest.ts";
import { MapError } from "../map-error.ts";
import { OPEN, type Terrain, WALL } from "../terrain.ts";
import { readClasses } from "./classes.ts";
import { type Wall, warnOfClosedCorridors } from "./closed-corridors.ts";
import { splitAlongGrid } from "./edges.ts";
import { Chunk, readAs, readFile, TiledMap } from "./format.ts";
import { GridBuilder, isThin } from "./grid-builder.ts";
import { type PlacedLayer, placeLayers } from "./layers.ts";
import { warnOfNoWalls } from "./no-walls.ts";
import { type Footprint, readObjects } from "./objects.ts";
import { flagOf } from "./properties.ts";
import { type Box, boxAround } from "./shapes.ts";
import { readTemplates } from "./templates.ts";
import { gidsOf } from "./tile-data.ts";
import { TILE_BITS, type TileInfo, Tilesets } from "./tilesets.ts";

const PATH = "map.tiled";

export function readTiled(file: unknown, options: WorldMap, terrain: Terrain, problems: Problems) {
  const map = readAs(TiledMap, readFile(file, "map", PATH), PATH);
  if (map.orientation !== "orthogonal" && map.orientation !== "isometric") {
    const message = `the map is ${quote(map.orientation)}, and only orthogonal and isometric maps can be walked on; draw its walls in one of those, or in \`rows\``;
    throw new MapError(pathTo(PATH, "orientation"), message);
  }
  const property = options.blocked?.property ?? "collides";
  const layers = placeLayers(map, { layers: options.blocked?.layers, property }, terrain.numbers);
  const chunks = layers.flatMap((layer) =>
    chunksOf(layer, map).flatMap((chunk) => [chunk, asDrawn(chunk, layer, map)]),
  );
  const builder = new GridBuilder(boundsOf(map, chunks), terrain);
  const tilesets = new Tilesets(map.tilesets, options.tilesets);
  const templates = readTemplates(layers, options.templates ?? {}, tilesets);
  const classes = readClasses(options.project);
  const isBlockingTile = (tile: TileInfo) =>
    flagOf(tile.properties, property) ?? (tile.hasShapes && options.blocked?.shapes === true);
  const footprints = new Map(layers.map((layer): [PlacedLayer, Footprint[]] => [layer, []]));
  const place = (footprint: Footprint) => footprints.get(footprint.layer)?.push(footprint);
  const objectsWith = readObjects(layers, { map, tilesets, templates, classes, property, isBlockingTile, place });
  checkTerrainKeys(terrain, layers, [...tilesets.tiles(), ...[...footprints.values()].flat()]);

  /** A class says more than its layer's name, and terrain that says what it blocks more than `blocked` does. */
  function kindOf(layer: PlacedLayer, tag: string | undefined, blocks: boolean): number {
    const kind = (tag ? terrain.numbers.get(tag) : undefined) ?? layer.kind;
    return blocks && (kind === undefined || terrain.keepsWalls(kind)) ? WALL : (kind ?? OPEN);
  }
  const tiles = new Map(
    [...tilesets.byGid()].map(([gid, tile]) => [gid, { tag: tile.tag, blocks: isBlockingTile(tile) }]),
  );
  const thinWalls: Wall[] = [];
  for (const [layer, onLayer] of footprints) {
    for (const chunk of chunksOf(layer, map)) {
      builder.paintTiles(asDrawn(chunk, layer, map), gidsOf(chunk, layer), (gid) => {
        const tile = tiles.get(gid & TILE_BITS);
        return (gid & TILE_BITS) === 0 ? OPEN : kindOf(layer, tile?.tag, layer.blocks || tile?.blocks === true);
      });
    }
    for (const { shape, path, tag, blocks } of onLayer) {
      const kind = kindOf(layer, tag, blocks);
      if (kind === WALL && isThin(shape)) {
        const { lines, rest } = options.blocked?.edges ? splitAlongGrid(shape) : { lines: [], rest: [shape] };
        for (const line of lines) builder.addEdge(line);
        for (const part of rest) thinWalls.push({ shape: part, path });
      } else if (kind !== OPEN) builder.paintShape(shape, kind);
    }
  }
  const solid = builder.toGrid();
  for (const { shape } of thinWalls) builder.paintShape(shape);
  const grid = builder.toGrid();

  if (!grid.hasWalls) warnOfNoWalls({ layers, tilesets, templates }, options.blocked, problems);
  if (thinWalls.length > 0) warnOfClosedCorridors(thinWalls, solid, grid, problems);
  return { grid, objectsWith };
}

function checkTerrainKeys(terrain: Terrain, layers: PlacedLayer[], classed: { tag: string }[]): void {
  const names = new Set([
    ...layers.flatMap(({ name, fullName }) => [name, fullName]),
    ...classed.map(({ tag }) => tag),
  ]);
  names.delete("");
  for (const key of terrain.numbers.keys()) {
    if (!names.has(key)) throw new MapError(pathTo("map.terrain", key), unknownName("layer or class", key, names));
  }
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
