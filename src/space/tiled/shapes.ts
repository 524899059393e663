import type { Point } from "../../../schemas/common.ts";
import { heading, tidy } from "../../core/geometry.ts";
import { pathTo } from "../../core/problems.ts";
import { readVertices, type TiledMap, type TiledObject } from "./format.ts";
import type { TileImage, Tilesets } from "./tilesets.ts";

/** An object's outline on the ground, in tiles. */
export type Shape = { outline: Point[]; isClosed: boolean };

export type Box = { left: number; top: number; right: number; bottom: number };

const ELLIPSE_SIDES = 24;

export function shapeOf(object: TiledObject, path: string, offset: Point, map: TiledMap, tilesets: Tilesets): Shape {
  const isIsometric = map.orientation === "isometric";
  const rotate = rotation(object.rotation, isIsometric ? map.tilewidth / map.tileheight : undefined);
  const outline = localOutline(object, path, map, tilesets).map((local): Point => {
    const [dx, dy] = rotate(local);
    const x = object.x + dx;
    const y = object.y + dy;
    if (!isIsometric) return [(x + offset[0]) / map.tilewidth, (y + offset[1]) / map.tileheight];
    // Here Tiled measures both axes of the ground in tile heights, but a layer's offset on the screen.
    const across = offset[0] / map.tilewidth;
    return [(x + offset[1]) / map.tileheight + across, (y + offset[1]) / map.tileheight - across];
  });
  return { outline: outline.map(tidyPoint), isClosed: !object.polyline && outline.length > 2 };
}

/** Tiled rotates objects on the screen, where the ground of an isometric map is squashed by `aspect`. */
function rotation(degrees: number, aspect: number | undefined): (local: Point) => Point {
  const [cos, sin] = heading(degrees);
  const rotate = ([x, y]: Point): Point => [x * cos - y * sin, x * sin + y * cos];
  if (aspect === undefined || degrees === 0) return rotate;
  return ([x, y]) => {
    const [across, down] = rotate([((x - y) * aspect) / 2, (x + y) / 2]);
    return [down + across / aspect, down - across / aspect];
  };
}

export function boxAround(points: readonly Point[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

export const tidyPoint = ([x, y]: Point): Point => [tidy(x), tidy(y)];

/** In pixels from the object's own position, before rotation. */
function localOutline(object: TiledObject, path: string, map: TiledMap, tilesets: Tilesets): Point[] {
  const image = object.gid ? tilesets.lookUp(object.gid).image : undefined;
  // Older files leave out the size of a tile object that was never resized.
  const width = object.width || (image?.size[0] ?? 0);
  const height = object.height || (image?.size[1] ?? 0);
  const key = object.polygon ? "polygon" : "polyline";
  const vertices = object[key];
  if (vertices?.length) return readVertices(vertices, pathTo(path, key)).map(({ x, y }) => [x, y]);
  if (image && map.orientation === "isometric") return [footOf(width, height, image, map)];
  if (object.point || (width === 0 && height === 0)) return [[0, 0]];
  if (object.ellipse) {
    const directions = Array.from({ length: ELLIPSE_SIDES }, (_, i) => heading((360 * i) / ELLIPSE_SIDES));
    return directions.map(([cos, sin]) => [((1 + cos) * width) / 2, ((1 + sin) * height) / 2]);
  }
  if (object.capsule) return capsuleOutline(width, height);
  const [across, down] = image ? anchorOf(image, "bottomleft") : [0, 0];
  const [dx, dy] = image ? scaledOffset(image, width, height) : [0, 0];
  const left = dx - width * across;
  const top = dy - height * down;
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ];
}

/** A rectangle whose corners are rounded by half of its shorter side. */
function capsuleOutline(width: number, height: number): Point[] {
  const radius = Math.min(width, height) / 2;
  const cornerCentres: Point[] = [
    [width - radius, height - radius],
    [radius, height - radius],
    [radius, radius],
    [width - radius, radius],
  ];
  return cornerCentres.flatMap(([x, y], corner) =>
    Array.from({ length: ELLIPSE_SIDES / 4 + 1 }, (_, i): Point => {
      const [cos, sin] = heading(90 * corner + (360 * i) / ELLIPSE_SIDES);
      return [x + radius * cos, y + radius * sin];
    }),
  );
}

/** Tiled scales a tileset's drawing offset by as much as the object stretches its tile. */
function scaledOffset({ offset, size }: TileImage, width: number, height: number): Point {
  return [offset[0] * (size[0] ? width / size[0] : 1), offset[1] * (size[1] ? height / size[1] : 1)];
}

/** On an isometric map a tile object stands upright, on the centre of the diamond at the bottom of its image. */
function footOf(width: number, height: number, image: TileImage, map: TiledMap): Point {
  const [across, down] = anchorOf(image, "bottom");
  const right = (width * (0.5 - across) * map.tileheight) / map.tilewidth;
  const below = height * (1 - down) - map.tileheight / 2;
  return [below + right, below - right];
}

/** The point of its image that a tile object's position refers to, from [0, 0] at the top left to [1, 1]. */
function anchorOf({ alignment }: TileImage, byDefault: string): Point {
  const anchor = alignment === "" || alignment === "unspecified" ? byDefault : alignment;
  const partOf = (start: string, end: string) => (anchor.includes(start) ? 0 : anchor.includes(end) ? 1 : 0.5);
  return [partOf("left", "right"), partOf("top", "bottom")];
}
