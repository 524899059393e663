import type { Json, JsonObject } from "../../schemas/common.ts";
import { sizeOf } from "../core/value.ts";
import { Agent, type Body } from "./body.ts";

// The sizes that count towards the limit on a scene's blackboards. Numbers are bounded by the limit on keys instead.

export const storedSize = (value: Json): number =>
  typeof value === "string" || (typeof value === "object" && value !== null) ? sizeOf(value) : 0;

export const sizeOfValues = (values: JsonObject | readonly Json[]): number =>
  Object.values(values).reduce((sum: number, value) => sum + storedSize(value), 0);

/** Defaults are shared, so only what a value has beyond its default counts. */
function sizeOfKey({ archetype }: Agent, slot: number, value: Json): number {
  const usual = archetype.keys[slot] as Json;
  const size = value === usual ? 0 : storedSize(value);
  return size && Math.max(0, size - storedSize(usual));
}

export const growthOfKey = (agent: Agent, slot: number, value: Json): number =>
  sizeOfKey(agent, slot, value) - sizeOfKey(agent, slot, agent.state.keys[slot] as Json);

export const sizeOfBody = (body: Body): number =>
  body instanceof Agent
    ? body.state.keys.reduce((sum: number, value, slot) => sum + sizeOfKey(body, slot, value), 0)
    : sizeOfValues(body.shape.blackboard);
