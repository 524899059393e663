import type { Json, Point } from "../../schemas/common.ts";
import { bearing, tidy } from "../../src/core/geometry.ts";
import { LIMITS } from "../../src/core/limits.ts";
import { asPoint, heightOf } from "../../src/core/position.ts";
import { isObject } from "../../src/core/value.ts";
import type { DrawnAgent, DrawnEntity, Hit } from "../map/contents.ts";
import { behaviourColours } from "../map/palette.ts";
import { type Keys, listOf, valueAt } from "../text/data.ts";
import { type Edit, editData } from "../text/edits.ts";
import { freshId, namesIn } from "../world-facts.ts";
import type { Change } from "./row-edits.ts";

/** Rounds to half a tile, which reaches both the corners and the centres of cells. */
export const snapped = (place: Point) => place.map((n) => Math.round(n * 2) / 2 + 0) as Point;

/**
 * Reads `[x, y]`, `[x, y, z]` or `{ x, y }`. A point beyond the coordinate limit gives undefined, since it may be too far off to
 * draw.
 */
function pointIn(value: Json | undefined): Point | undefined {
  const pair = (isObject(value) ? [value.x, value.y] : listOf(value)).map(Number);
  return [2, 3].includes(pair.length) && pair.every((n) => Math.abs(n) <= LIMITS.coordinate)
    ? (pair as Point)
    : undefined;
}

/** Each item of the list at `keys`, with its own keys. */
function itemsAt(world: Json, keys: Keys): { keys: Keys; value: Json }[] {
  const list = valueAt(world, keys);
  return listOf(list).map((value, index) => ({ keys: Array.isArray(list) ? [...keys, index] : keys, value }));
}

const find = (world: Json, section: string, id: string) =>
  itemsAt(world, [section]).find(({ value }) => String(valueAt(value, ["id"])) === id)?.keys;

export const entityKeys = (world: Json, id: string) => find(world, "entities", id);

export const agentKeys = (world: Json, id: string) => find(world, "agents", id);

/** The marks that have coordinates. A mark that names an entity is left out, since it moves with that entity. */
function marksAt(world: Json, keys: Keys) {
  return itemsAt(world, [...keys, "marks"]).flatMap((mark) => {
    const at = pointIn(valueAt(mark.value, ["at"]));
    return at ? { keys: [...mark.keys, "at"], at, facing: Number(valueAt(mark.value, ["facing"])) || 0 } : [];
  });
}

/**
 * A draft's entities, for drawing. `placed` gives the position and size of an entity that comes from a Tiled object.
 */
export function drawnEntitiesIn(world: Json, placed: (id: string) => DrawnEntity | undefined): DrawnEntity[] {
  const [firstMap] = namesIn(world, "maps");
  return itemsAt(world, ["entities"]).flatMap(({ keys, value }) => {
    const member = (...inner: string[]) => valueAt(value, inner);
    const radiusIn = (...inner: string[]) => Math.abs(Number(member(...inner, "radius"))) || undefined;
    const volume = (name: string) => (member(name) ? { radius: radiusIn(name) } : undefined);
    const id = String(member("id"));
    const object = member("at") === undefined ? placed(id) : undefined;
    const at = pointIn(member("at")) ?? object?.at;
    if (!at) return [];
    return {
      id,
      at,
      map: member("map")?.toString() ?? object?.map ?? firstMap,
      portal: member("portal")
        ? { to: String(member("portal", "to")), oneWay: member("portal", "oneWay") === true }
        : object?.portal,
      size: pointIn(member("size")) ?? object?.size,
      radius: radiusIn(),
      enabled: member("enabled") !== false,
      blocks: member("blocks") === true,
      player: member("player") === true,
      seat: member("seat"),
      interestSpot: volume("interestSpot"),
      servicePoint: volume("servicePoint"),
      marks: marksAt(world, keys).map((mark) => ({ at: mark.at, facing: mark.facing, heldBy: null })),
    };
  });
}

/** A draft's agents where they start, coloured by archetype. An entry with a `count` is drawn once. */
export function drawnAgentsIn(world: Json, entities: DrawnEntity[]): DrawnAgent[] {
  const colourOf = behaviourColours(namesIn(world, "archetypes"));
  const [firstMap] = namesIn(world, "maps");
  return itemsAt(world, ["agents"]).map(({ value }) => {
    const [id, place, facing, archetype] = ["id", "at", "facing", "archetype"].map((key) => valueAt(value, [key]));
    const home = entities.find((entity) => entity.id === place);
    const at = pointIn(Array.isArray(place) ? place.slice(0, typeof place[2] === "number" ? 3 : 2) : place) ??
      home?.at ?? [0, 0];
    const map = (valueAt(value, ["map"]) ?? valueAt(place, [3]))?.toString() ?? home?.map ?? firstMap;
    return { id: String(id), at, map, facing: Number(facing) || 0, colour: colourOf(String(archetype)) };
  });
}

/** Moves an agent, a mark or an entity. An entity's marks and slots move with it. */
export function moveBody(world: Json, { id, at, mark }: Hit, to: Point, map?: string): Change | undefined {
  const keys = entityKeys(world, id) ?? agentKeys(world, id);
  if (!keys) return undefined;
  const marks = marksAt(world, keys);
  if (mark !== undefined)
    return marks[mark] && { edits: [{ type: "set", at: marks[mark].keys, value: to }], select: keys };

  const slots = itemsAt(world, [...keys, "slots"]).map((slot) => [...slot.keys, "at"]);
  const carried = [...marks.map((other) => other.keys), ...slots].flatMap((inner): Edit[] => {
    const from = pointIn(valueAt(world, inner));
    return from
      ? [
          {
            type: "set",
            at: inner,
            value: asPoint(tidy(from[0] + to[0] - at[0]), tidy(from[1] + to[1] - at[1]), heightOf(from)),
          },
        ]
      : [];
  });
  // An agent that was at an id had its map from there.
  const onMap = placedOn(world, { at: to, map }).map;
  const needsMap = onMap !== undefined && agentKeys(world, id) && valueAt(world, [...keys, "map"]) === undefined;
  if (needsMap) carried.push({ type: "set", at: [...keys, "map"], value: onMap });
  return { edits: [{ type: "set", at: [...keys, "at"], value: to }, ...carried], select: keys };
}

function append(world: Json, list: Keys, value: Json): Change {
  const at = [...list, listOf(valueAt(world, list)).length];
  return { edits: [{ type: "insert", at, value }], select: at };
}

/** A point on the map that is shown. */
export interface Spot {
  at: Point;
  map: string | undefined;
}

/** A spot as a world writes it: the first map need not be named. */
const placedOn = (world: Json, { at, map }: Spot): { map?: string; at: Point } =>
  map === undefined || map === namesIn(world, "maps")[0] ? { at } : { map, at };

export const placeEntity = (world: Json, takenIds: Set<string>, spot: Spot) =>
  append(world, ["entities"], { id: freshId("entity", takenIds), ...placedOn(world, spot) });

export const placeAgent = (world: Json, takenIds: Set<string>, archetype: string, spot: Spot) =>
  append(world, ["agents"], { id: freshId(archetype, takenIds), archetype, ...placedOn(world, spot) });

/** One end of a portal: an entity if it has an `id`, and otherwise a spot for a new one. */
export type PortalEnd = Spot & { id?: string };

/** Joins two ends with a portal, which the first of them has. */
export function placePortal(world: Json, takenIds: Set<string>, from: PortalEnd, end: PortalEnd): Change {
  const id = from.id ?? freshId("door", takenIds);
  const to = end.id ?? freshId(`${id}Exit`, takenIds);
  const keys = entityKeys(world, id);
  // An object of a Tiled map is added to by an entity of its id that has no place.
  const near: Change = keys
    ? {
        edits: [
          valueAt(world, [...keys, "portal"])
            ? { type: "set", at: [...keys, "portal", "to"], value: to }
            : { type: "set", at: [...keys, "portal"], value: { to } },
        ],
        select: keys,
      }
    : append(world, ["entities"], { id, ...(from.id === undefined && placedOn(world, from)), portal: { to } });
  if (end.id !== undefined) return near;
  const far = append(near.edits.reduce(editData, world), ["entities"], { id: to, ...placedOn(world, end) });
  return { ...near, edits: [...near.edits, ...far.edits] };
}

/** Adds a mark that faces its entity. */
export function placeMark(world: Json, owner: DrawnEntity, at: Point): Change | undefined {
  const keys = entityKeys(world, owner.id);
  return keys && append(world, [...keys, "marks"], { at, facing: Math.round(bearing(at, owner.at)) % 360 });
}
