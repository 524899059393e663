import type { Point } from "../../schemas/common.ts";

/**
 * Where something is: x and y on the ground, then its height and the name of its map where the world has those.
 * A plain `Point` is a position, so a flat world of one map pays for neither. It is JSON, so a key can store it.
 */
export type Position = Point | [x: number, y: number, z: number] | [x: number, y: number, z: number, map: string];

/** The coordinates that views, events and paths show. */
export const toPoint = (at: Position): Point => (at.length === 2 ? at : [at[0], at[1]]);

/** A position that names no map is on the map of whatever it is compared with. */
export const onSameMap = (a: Position, b: Position): boolean => a.length < 4 || b.length < 4 || a[3] === b[3];
