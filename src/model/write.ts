import type { Json } from "../../schemas/common.ts";
import type { Agent } from "./body.ts";
import { bulk, growthOfKey } from "./bulk.ts";
import type { Stage } from "./stage.ts";

export function writeKey(stage: Stage, agent: Agent, slot: number, value: Json, wakes = true): void {
  stage.stored += growthOfKey(agent, slot, value);
  agent.state.keys[slot] = value;
  if (wakes) stage.wake(agent);
  stage.changed(agent);
}

export function writeShared(stage: Stage, name: string, slot: number, value: Json): void {
  stage.stored += bulk(value) - bulk(stage.state.shared[slot] as Json);
  stage.state.shared[slot] = value;
  stage.notify(name);
}
