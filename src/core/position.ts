import type { Point } from "../../schemas/common.ts";

/**
 * Where something is: x and y on the ground, then its height and the name of its map where the world has those. The
 * height is null on a flat map that has a name.
 * A plain `Point` is a position, so a flat world of one map pays for neither. It is JSON, so a key can store it.
 */
export type Position =
  Point | [x: number, y: number, z: number] | [x: number, y: number, z: number | null, map: string];

export const heightOf = (at: Position): number | undefined => (at.length === 2 ? undefined : (at[2] ?? undefined));

export const asPoint = (x: number, y: number, z?: number): Point => (z === undefined ? [x, y] : [x, y, z]) as Point;

/** The coordinates that views, events and paths show. */
export const toPoint = (at: Position): Point => (at.length < 4 ? (at as Point) : asPoint(at[0], at[1], heightOf(at)));

export const toFlat = (at: Position): Point => (at.length === 2 ? at : [at[0], at[1]]);

/** Undefined in a world that has no `maps`. */
export type MapName = string | undefined;

export const mapOf = (at: Position): MapName => (at.length === 4 ? at[3] : undefined);

/** The same coordinates on a map. With no map, the position is left as it is. */
export const onMap = (at: Position, map: MapName): Position =>
  map === undefined || map === mapOf(at) ? at : [at[0], at[1], heightOf(at) ?? null, map];

/** A position that names no map is on the map of whatever it is compared with. */
export const onSameMap = (a: Position, b: Position): boolean => a.length < 4 || b.length < 4 || a[3] === b[3];
