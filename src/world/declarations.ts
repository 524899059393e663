import type { Json, JsonObject } from "../../schemas/common.ts";
import type { World as WorldDefinition } from "../../schemas/world.ts";
import { clockOf } from "../clock/declare.ts";
import { LIMITS } from "../core/limits.ts";
import { type Problems, pathTo } from "../core/problems.ts";
import { nearestName, quote, unknownName } from "../core/suggest.ts";
import { isObject } from "../core/value.ts";
import { checkValues } from "../model/blackboard.ts";
import type { Extensions } from "../model/extensions.ts";
import type { Maps } from "../model/ground.ts";
import { RESERVED } from "../tree/compile/built-in.ts";
import type { Declarations } from "../tree/compile/language.ts";
import type { Cast } from "./cast.ts";

type Found = Record<"ids" | "tags" | "bodyKeys" | "fields", Set<string>>;

const PLAIN_ID = /^(['"]?)([\p{L}\p{M}\p{N}_$-]+)\1$/u;

/** Sorted, so that a checkpoint's slots do not depend on the order in which keys were written. */
const slotsOf = (values: JsonObject) =>
  new Map(
    Object.keys(values)
      .sort()
      .map((key, slot) => [key, slot]),
  );

/** Gathers every name that the world gives to something, and refuses those that could be taken for another. */
export function declare(
  definition: WorldDefinition,
  extensions: Extensions,
  maps: Maps,
  cast: Cast,
  problems: Problems,
): Declarations {
  checkSections(definition, problems);
  const keys = slotsOf(definition.blackboard);
  const shapes = cast.entities.map(({ entity }) => entity);
  const found: Found = {
    ids: new Set(cast.paths.keys()),
    fields: new Set(),
    tags: new Set(
      [...shapes, ...Object.values(definition.archetypes), ...definition.agents].flatMap(({ tags = [] }) => tags),
    ),
    bodyKeys: new Set(["enabled", ...keys.keys(), ...shapes.flatMap(({ blackboard }) => Object.keys(blackboard))]),
  };
  const { map: _map, maps: _maps, entities, agents, blackboard, shared, relations: _relations, ...logic } = definition;
  const trees = [logic, entities.map(({ slots }) => slots), agents.map(({ sockets }) => sockets)];
  findMade(trees as Json, found, (id) => keys.has(id) || RESERVED.includes(id));

  for (const key of keys.keys()) {
    const isBuiltIn = RESERVED.includes(key) || key.startsWith("interrupt.");
    const clash = isBuiltIn ? "a built-in name" : cast.paths.has(key) ? `the id of ${cast.paths.get(key)}` : undefined;
    if (clash) problems.error(pathTo("blackboard", key), `${quote(key)} is also ${clash}; rename the key`);
  }
  if (keys.size > LIMITS.keys) {
    problems.error("blackboard", `there may be at most ${LIMITS.keys} keys; keep related values in one object`);
    problems.refuseIfAny();
  }
  checkValues(blackboard, "blackboard", problems);
  checkValues(shared, "shared", problems);
  const showable = [
    ...found.bodyKeys,
    ...found.fields,
    ...Object.keys(shared).flatMap((key) => [key, `shared.${key}`]),
    ...Object.keys(definition.relations).flatMap((key) => [key, `relations.${key}`]),
  ];
  for (const [i, key] of definition.public.entries()) {
    // What TypeScript emits cannot be known here.
    const isOpen = extensions.tasks !== undefined || extensions.behaviours !== undefined;
    const isSlip = !isOpen || nearestName(key, showable) !== undefined;
    if (!showable.includes(key) && !key.startsWith("interrupt.") && isSlip)
      problems.error(pathTo("public", i), unknownName("key", key, showable));
  }
  const clock = clockOf(definition, problems);
  return { definition, extensions, clock, maps, keys, shared: slotsOf(shared), nodeKinds: new Set(), ...found };
}

/** Every archetype is put together from the other sections, so the work of loading is their product. */
function checkSections(definition: WorldDefinition, problems: Problems): void {
  const { archetypes, jobs, needs, behaviours, mappings, reactions, facts, interrupts } = definition;
  const sections = {
    archetypes,
    jobs,
    needs,
    behaviours,
    mappings,
    reactions,
    facts,
    "interrupts.kinds": interrupts.kinds,
  };
  for (const [path, entries] of Object.entries(sections)) {
    const count = Object.keys(entries).length;
    if (count <= LIMITS.definitions) continue;
    problems.error(path, `there are ${count}, and a world may have at most ${LIMITS.definitions}; split it`);
    problems.refuseIfAny();
  }
}

/** Collects the ids, tags, keys and event fields that trees and changes create at run time. */
function findMade(source: Json | undefined, found: Found, isTaken: (id: string) => boolean): void {
  if (typeof source !== "object" || source === null) return;
  for (const part of Object.values(source)) findMade(part, found, isTaken);
  if (Array.isArray(source)) return;
  const keysOf = (values: Json | undefined) => (isObject(values) ? Object.keys(values) : []);
  const { spawn, key } = source;
  const written = [source.set, source.add]
    .flatMap(keysOf)
    .map((path) => (source.of === undefined ? /^[^.[]+\.([^.[]+)/ : /^([^.[]+)/).exec(path)?.[1]);
  for (const field of [source.data, source.with].flatMap(keysOf)) found.fields.add(field);
  const changed =
    typeof key === "string" && source.set !== undefined ? /^(?:target|item)\.([^.[]+)/.exec(key)?.[1] : undefined;
  for (const name of [...written, changed, ...(isObject(spawn) ? [spawn.blackboard, spawn.set].flatMap(keysOf) : [])]) {
    if (name) found.bodyKeys.add(name);
  }
  if (typeof source.addTag === "string") found.tags.add(source.addTag);
  if (!isObject(spawn)) return;
  const id = typeof spawn.id === "string" ? PLAIN_ID.exec(spawn.id)?.[2] : undefined;
  if (id !== undefined && !isTaken(id)) found.ids.add(id);
  for (const tag of [spawn.tags ?? []].flat()) found.tags.add(String(tag));
}
