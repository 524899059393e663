import type { Json, JsonObject } from "../../schemas/common.ts";
import { type Problems, pathTo } from "../core/problems.ts";
import { unknownName } from "../core/suggest.ts";
import { oversize } from "../core/value.ts";
import type { Agent } from "./body.ts";
import type { Stage } from "./stage.ts";
import { growthOfKey, storedSize } from "./stored-size.ts";

export function writeKey(stage: Stage, agent: Agent, slot: number, value: Json, wakes = true): void {
  stage.storedSize += growthOfKey(agent, slot, value);
  agent.state.keys[slot] = value;
  if (wakes) stage.wake(agent);
  stage.changed(agent);
}

export function writeShared(stage: Stage, name: string, slot: number, value: Json): void {
  stage.storedSize += storedSize(value) - storedSize(stage.state.shared[slot] as Json);
  stage.state.shared[slot] = value;
  stage.notify(name);
}

/** Checks that values are within the limits and, given the keys that are `declared`, that each is one of them. */
export function checkValues(
  values: JsonObject,
  at: string,
  problems: Problems,
  declared?: JsonObject,
  what = "blackboard key",
): void {
  // On an object of many keys, `Object.entries` is several times slower.
  for (const key of Object.keys(values)) {
    const isUnknown = declared && !Object.hasOwn(declared, key);
    const problem = isUnknown ? unknownName(what, key, Object.keys(declared)) : oversize(values[key] as Json);
    if (problem) problems.error(pathTo(at, key), problem);
  }
}
