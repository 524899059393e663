import * as navcat from "navcat";
import type { Vec3 } from "../space/mesh/box-tree.ts";
import type { Walker } from "../space/mesh/format.ts";
import { type Level, reordered, swapAxes } from "./level.ts";

/** Voxels along a tile's side. */
const TILE = 128;
/** In square metres. Larger levels get coarser voxels, or they would take minutes. */
const FINE_AREA = 10_000;
/** In metres. A stair's riser exactly on the border of a voxel would fill it without its tread, and break the flight. */
const OFFSET = 0.000_37;

/** How a level is cut into voxels, and into tiles that are baked one at a time. */
export class VoxelGrid {
  /** The side and the height of a voxel, in metres. */
  readonly cell: number;
  readonly step: number;
  /** The walker's measures, in voxels. */
  readonly radius: number;
  readonly height: number;
  readonly climb: number;
  /** The voxels around a tile that it shares with its neighbours. */
  readonly border: number;
  /** The corner of each tile that has the least x and y. */
  readonly tiles: [x: number, y: number][] = [];

  constructor(
    readonly level: Level,
    readonly walker: Walker,
  ) {
    const { least, most } = level;
    const area = (most[0] - least[0]) * (most[1] - least[1]);
    this.cell = area <= FINE_AREA ? Math.max(walker.radius / 3, 0.05) : Math.max(walker.radius / 2, 0.15);
    this.step = 0.05;
    this.radius = Math.ceil(walker.radius / this.cell - 1e-6);
    this.height = Math.ceil(walker.height / this.step - 1e-6);
    this.climb = Math.floor(walker.climb / this.step + 1e-6);
    this.border = this.radius + 3;
    const side = TILE * this.cell;
    for (let y = least[1] - OFFSET; y < most[1]; y += side)
      for (let x = least[0] - OFFSET; x < most[0]; x += side) this.tiles.push([x, y]);
  }

  /** The ground of one tile on which the walker fits, in navcat's axes; undefined if the tile is empty. */
  voxelise(context: navcat.BuildContextState, [x, y]: [number, number]): navcat.CompactHeightfield | undefined {
    const { level, cell, border } = this;
    const side = TILE + 2 * border;
    const least: Vec3 = [x - border * cell, y - border * cell, level.least[2] - 1.5 * this.step];
    const most: Vec3 = [least[0] + side * cell, least[1] + side * cell, level.most[2] + 1];
    const triangles = level.triangles.tree.over(least[0], least[1], most[0], most[1]);
    if (triangles.length === 0) return undefined;
    const rasterise = (some: number[]) => {
      const bounds = [least[0], least[2], least[1], most[0], most[2], most[1]] as navcat.Heightfield["bounds"];
      return this.#rasterise(context, navcat.createHeightfield(side, side, bounds, cell, this.step), some);
    };
    const isSolid = (triangle: number) => !["sight", "none"].includes(level.blocksOf(triangle) ?? "");
    const field = rasterise(triangles.filter(isSolid));
    if (!triangles.every(isSolid)) this.#addBridges(field, rasterise(triangles.filter((each) => !isSolid(each))));
    navcat.filterLowHangingWalkableObstacles(field, this.climb);
    navcat.filterLedgeSpans(field, this.height, this.climb);
    navcat.filterWalkableLowHeightSpans(field, this.height);
    const compact = navcat.buildCompactHeightfield(context, this.height, this.climb, field);
    compact.areas = compact.areas.map((area) => (area === FORBIDDEN ? navcat.NULL_AREA : area));
    navcat.erodeWalkableArea(this.radius, compact);
    return compact;
  }

  #rasterise(context: navcat.BuildContextState, field: navcat.Heightfield, triangles: number[]): navcat.Heightfield {
    const { level } = this;
    const { coordinates } = level.triangles;
    const heightAt = (i: number) => coordinates[i] as number;
    const topOf = (i: number) => Math.max(heightAt(9 * i + 2), heightAt(9 * i + 5), heightAt(9 * i + 8));
    // A voxel takes the terrain of its topmost triangle only if that is drawn last.
    triangles.sort((a, b) => topOf(a) - topOf(b) || a - b);
    const positions = swapAxes(reordered(coordinates, triangles));
    const indices = Uint32Array.from({ length: 3 * triangles.length }, (_, i) => i);
    const areas = new Uint8Array(triangles.length);
    navcat.markWalkableTriangles(positions, indices, areas, this.walker.slope + 1e-3);
    for (const [i, triangle] of triangles.entries()) {
      const blocks = level.blocksOf(triangle);
      if (blocks === "walking" || blocks === "both") areas[i] = FORBIDDEN;
      else if (areas[i] !== navcat.NULL_AREA) areas[i] = areaOfKind(level.kindOf(triangle));
    }
    navcat.rasterizeTriangles(context, field, positions, indices, areas, 1);
    return field;
  }

  /** Adds non-blocking geometry as floor, such as a bridge, unless it is unwalkable or takes another floor's headroom. */
  #addBridges(field: navcat.Heightfield, loose: navcat.Heightfield): void {
    for (const [column, first] of loose.spans.entries()) {
      for (let span = first; span; span = span.next) {
        let isInTheWay = span.area === navcat.NULL_AREA;
        for (let floor = field.spans[column]; floor; floor = floor.next) {
          const above = span.max - floor.max;
          const isWalked = floor.area !== navcat.NULL_AREA && floor.area !== FORBIDDEN;
          isInTheWay ||= isWalked && above > this.climb && above <= this.height;
        }
        const [x, y] = [column % field.width, Math.floor(column / field.width)];
        if (!isInTheWay) navcat.addHeightfieldSpan(field, x, y, span.max - 1, span.max, span.area, 0);
      }
    }
  }
}

/** navcat's area for ground that `terrain` forbids. It is cleared only after the filters, which would let it be stepped on. */
const FORBIDDEN = 255;

const areaOfKind = (kind: number): number => kind + 1;
export const kindOfArea = (area: number): number => area - 1;
