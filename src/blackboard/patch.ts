import type { Json, JsonObject } from "../../schemas/common.ts";
import { Problems } from "../core/problems.ts";
import { merge, put } from "../core/value.ts";
import { checkValues, writeKey } from "../model/blackboard.ts";
import type { Agent } from "../model/body.ts";
import { agentView } from "../model/features.ts";
import { checkRoom } from "../model/find.ts";
import type { Stage } from "../model/stage.ts";
import { growthOfKey } from "../model/stored-size.ts";

/** A game may send back a blackboard as it read it, with the `interrupt.*` keys that only the engine writes. */
function stripInterruptKeys(stage: Stage, agent: Agent, patch: JsonObject): JsonObject {
  if (!Object.hasOwn(patch, "interrupt.active")) return patch;
  const shown = agentView(stage, agent).blackboard;
  return Object.fromEntries(
    Object.entries(patch).filter(([key, value]) => !key.startsWith("interrupt.") || shown[key] !== value),
  );
}

/** Checks a patch to a blackboard, and gives a function that applies it. */
export function checkBlackboard(stage: Stage, agent: Agent, patch: JsonObject, problems = new Problems()): () => void {
  const { keys, definition } = stage.world;
  const changes = stripInterruptKeys(stage, agent, patch);
  const values: JsonObject = {};
  let growth = 0;
  for (const key in changes) {
    const change = changes[key] as Json;
    const slot = keys.get(key);
    const value = slot === undefined ? change : merge(agent.state.keys[slot], change);
    put(values, key, value);
    if (slot !== undefined) growth += growthOfKey(agent, slot, value);
  }
  checkValues(values, "blackboard", problems, definition.blackboard);
  problems.refuseIfAny();
  checkRoom(stage, growth);
  return () => {
    for (const key in values) writeKey(stage, agent, keys.get(key) as number, values[key] as Json);
  };
}
