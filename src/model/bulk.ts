import type { Json, JsonObject } from "../../schemas/common.ts";
import { sizeOf } from "../core/value.ts";
import { Agent, type Body } from "./body.ts";

// What values count towards the limit on a scene's blackboards. Numbers are bounded by the limit on keys instead.

export const bulk = (value: Json): number =>
  typeof value === "string" || (typeof value === "object" && value !== null) ? sizeOf(value) : 0;

export const bulkOfValues = (values: JsonObject | readonly Json[]): number =>
  Object.values(values).reduce((sum: number, value) => sum + bulk(value), 0);

/** Defaults are shared, so only what a value has beyond its default counts. */
function bulkOfKey({ archetype }: Agent, slot: number, value: Json): number {
  const usual = archetype.keys[slot] as Json;
  const size = value === usual ? 0 : bulk(value);
  return size && Math.max(0, size - bulk(usual));
}

export const growthOfKey = (agent: Agent, slot: number, value: Json): number =>
  bulkOfKey(agent, slot, value) - bulkOfKey(agent, slot, agent.state.keys[slot] as Json);

export const bulkOfBody = (body: Body): number =>
  body instanceof Agent
    ? body.state.keys.reduce((sum: number, value, slot) => sum + bulkOfKey(body, slot, value), 0)
    : bulkOfValues(body.shape.blackboard);
