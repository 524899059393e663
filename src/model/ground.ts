import type { Point } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import { asPoint, heightOf, type MapName, mapOf, onMap, type Position, toFlat, toPoint } from "../core/position.ts";
import { equal, show } from "../core/value.ts";
import { type Ground, NavMesh } from "../space/load-map.ts";
import type { EntityShape } from "./state.ts";

// Every place that enters a scene passes through here, so that it has a height if its map is a mesh, and only then.

export type Maps = ReadonlyMap<MapName, Ground>;

export function meshOf(maps: Maps, map: MapName): NavMesh | undefined {
  const ground = maps.get(map);
  return ground instanceof NavMesh ? ground : undefined;
}

/** A place at the height of its map's surface. */
export function onGround(maps: Maps, at: Position): Position {
  const map = mapOf(at);
  const mesh = meshOf(maps, map);
  if (!mesh) return heightOf(at) === undefined ? at : onMap(toFlat(at), map);
  const snapped = mesh.snap(at);
  return heightOf(snapped) === heightOf(at) ? at : onMap(snapped, map);
}

/** Like `onGround`, for an agent. One that would stand in the air or in a wall is put on the nearest floor. */
export function standingOnGround(maps: Maps, at: Position): Position {
  const floor = meshOf(maps, mapOf(at))?.floorBeside(at);
  return floor ? onMap(floor, mapOf(at)) : onGround(maps, at);
}

/** An entity on its map's surface. Marks and slots that have no height are on the entity's own storey. */
export function shapeOnGround(maps: Maps, shape: EntityShape): EntityShape {
  const ground = (point: Point) => toPoint(onGround(maps, onMap(point, shape.map)));
  const at = ground(shape.at);
  if (at.length === 2 && !shape.marks && !shape.slots) return shape.at.length === 2 ? shape : { ...shape, at };
  const part = (point: Point) => ground(asPoint(point[0], point[1], heightOf(point) ?? heightOf(at)));
  const placed = { ...shape, at };
  if (shape.marks) placed.marks = shape.marks.map((mark) => ({ ...mark, at: part(mark.at) }));
  if (shape.slots) placed.slots = shape.slots.map((slot) => (slot.at ? { ...slot, at: part(slot.at) } : slot));
  return equal(placed, shape) ? shape : placed;
}

/** Why a place cannot have the height that it has. A world that mixes meshes and grids ignores heights on its grids. */
export function heightProblem(maps: Maps, at: Position): string | undefined {
  if (heightOf(at) === undefined || mapOf(at) !== undefined) return undefined;
  for (const ground of maps.values()) if (ground instanceof NavMesh) return undefined;
  return `expected [x, y], but got ${show(at)}; a place has a height only in a world whose map is a \`mesh\``;
}

/** Why a place does not snap to its map's mesh, if it does not. */
export function surfaceProblem(maps: Maps, at: Position): string | undefined {
  const mesh = meshOf(maps, mapOf(at));
  if (!mesh || mesh.locationAt(at)) return undefined;
  const [x, y, z] = at;
  const advice =
    typeof z === "number" && mesh.locationAt([x, z, y])
      ? `the height comes last, so try ${show([x, z, y])}`
      : "move it onto the level";
  return `${show(toPoint(at))} is over ${LIMITS.snap} m from any walkable surface; ${advice}`;
}
