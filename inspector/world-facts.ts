// What the page needs to know from a world's document. The document is as its author wrote it, so defaults are filled
// in here.

import type { Senses } from "../schemas/agent.ts";
import type { Curve, Json } from "../schemas/common.ts";
import { withInheritance } from "../src/archetype/extends.ts";
import { clamp, IDENTITY, sorted } from "../src/core/curve.ts";
import { LIMITS } from "../src/core/limits.ts";
import { Problems } from "../src/core/problems.ts";
import { isObject } from "../src/core/value.ts";
import { keyAsWritten } from "./editor/as-written.ts";
import { propertiesOf, type Schema, WORLD } from "./editor/schema.ts";
import { entriesOf, type Keys, listOf, valueAt } from "./text/data.ts";

/**
 * The number at `keys`, or the schema's default. It is clamped to the schema's range, since a draft may hold anything.
 */
function numberAt(world: Json, keys: Keys): number {
  const inner = (schema: Schema, key: Keys[number]) =>
    valueAt(propertiesOf(schema) as Json, [key]) ?? schema.additionalProperties;
  const schema = keys.reduce((outer, key) => inner(outer, key) as Schema, WORLD);
  const { minimum = 0, maximum = Number.POSITIVE_INFINITY } = schema;
  return clamp(Number(valueAt(world, keys) ?? schema.default) || 0, minimum, maximum);
}

export const namesIn = (world: Json, section: string) =>
  entriesOf(valueAt(world, [keyAsWritten(world, section)])).map(([name]) => name);

export const kindsIn = (world: Json) => entriesOf(valueAt(world, ["interrupts", "kinds"])).map(([name]) => name);

/** An entry with a `count` makes id1 to idN. */
export function idsMadeBy(id: string, count: Json | undefined): string[] {
  if (count === undefined) return [id];
  return Array.from({ length: Math.min(Number(count), LIMITS.agents) }, (_, index) => `${id}${index + 1}`);
}

/** The ids of the world's entities and agents. With `andStems`, also the `id` from which each `count` makes ids. */
export const idsIn = (world: Json, andStems = false) =>
  ["entities", "agents"]
    .flatMap((section) => listOf(valueAt(world, [section])))
    .flatMap((body) => {
      const id = String(valueAt(body, ["id"]));
      return [...(andStems ? [id] : []), ...idsMadeBy(id, valueAt(body, ["count"]))];
    });

/** `name`, or `name` with a number, such that neither it nor an id that `count` makes from it is taken. */
export function freshId(name: string, taken: Set<string>, count?: Json): string {
  let id = name;
  for (let n = 2; [id, ...idsMadeBy(id, count)].some((made) => taken.has(made)); n++) id = `${name}${n}`;
  return id;
}

export const behavioursIn = (world: Json) => [
  ...["jobs", "needs", "behaviours"].flatMap((section) => namesIn(world, section)),
  ...(namesIn(world, "schedules").length > 0 ? ["schedule"] : []),
  ...(listOf(valueAt(world, ["reactions"])).length > 0 ? ["reactions"] : []),
];

/** The signals that something has a handler for. */
export function signalsIn(world: Json): string[] {
  const sections = ["jobs", "needs", "behaviours", "archetypes"].map((name) =>
    valueAt(world, [keyAsWritten(world, name)]),
  );
  const handlers = sections.flatMap(entriesOf).flatMap(([, owner]) => entriesOf(valueAt(owner, ["on"])));
  return [...new Set(handlers.map(([name]) => name))];
}

const inherited = new WeakMap<object, Json>();

/** A world that the server has accepted, with each archetype's `extends` applied. */
function inheritedIn(world: Json): Json {
  if (!isObject(world)) return world;
  if (!inherited.has(world)) inherited.set(world, withInheritance(world, new Problems()) as Json);
  return inherited.get(world) as Json;
}

export const hasHearing = (world: Json) => namesIn(world, "archetypes").some((name) => sensesIn(world, name).hearing);

export function needIn(world: Json, name: string): { curve: Curve; threshold: number } {
  const points = listOf(valueAt(world, ["needs", name, "curve"]));
  const curve = (Array.isArray(points[0]) ? points : [points]).map((point) => listOf(point).map(Number)) as Curve;
  return {
    curve: points.length > 0 ? sorted(curve) : IDENTITY,
    threshold: numberAt(world, ["needs", name, "threshold"]),
  };
}

export function sensesIn(written: Json, archetype: string): Senses {
  const world = inheritedIn(written);
  const keys = ["archetypes", archetype, "senses"];
  const has = (sense: string) => valueAt(world, [...keys, sense, "range"]) !== undefined;
  const number = (...rest: string[]) => numberAt(world, [...keys, ...rest]);
  const reach = (sense: string) => ({ range: number(sense, "range"), memory: number(sense, "memory") });
  return {
    sight: has("sight") ? { ...reach("sight"), angle: number("sight", "angle") } : undefined,
    hearing: has("hearing") ? reach("hearing") : undefined,
  };
}
