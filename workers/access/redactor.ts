import type { JsonObject } from "../../schemas/common.ts";
import type { SceneEvent } from "../../schemas/events.ts";
import type { SceneView } from "../../schemas/http.ts";
import { isObject } from "../../src/core/value.ts";
import type { World } from "../../src/model/world.ts";
import type { VerifiedToken } from "../core/protocol.ts";

/** Removes from a scene's views whatever the caller may not see. */
export interface Redactor {
  scene(view: SceneView): SceneView;
  /** An agent or an entity. */
  record<T extends { blackboard: JsonObject }>(record: T): T;
  events(events: SceneEvent[]): SceneEvent[];
  /** The result of a command. */
  result(result: unknown): unknown;
}

const same = <T>(value: T) => value;

const SHOW_ALL: Redactor = { scene: same, record: same, events: same, result: same };

export const redactorFor = (world: World, pass: VerifiedToken | undefined): Redactor =>
  pass ? publicRedactor(new Set(world.definition.public)) : SHOW_ALL;

/** For tokens: of blackboards and event data, only the names in the world's `public` list are shown. */
function publicRedactor(names: Set<string>): Redactor {
  const pick = (values: JsonObject, prefix = "") =>
    Object.fromEntries(Object.entries(values).filter(([name]) => names.has(name) || names.has(prefix + name)));

  const record: Redactor["record"] = (record) => ({ ...record, blackboard: pick(record.blackboard) });

  function event(event: SceneEvent): SceneEvent | [] {
    // An error's message quotes the values that caused it.
    if (event.type === "error") return [];
    // The real message may quote what the agent carries, or the other scene's world.
    if (event.type === "travel.refused") return { ...event, message: "the journey was refused" };
    if ("with" in event) return { ...event, with: pick(event.with) };
    if ("data" in event) return { ...event, data: isObject(event.data) ? pick(event.data) : null };
    return event;
  }

  return {
    scene: ({ usage: _, ...view }) => ({ ...view, shared: pick(view.shared, "shared.") }),
    record,
    events: (events) => events.flatMap(event),
    result(result) {
      if (!isObject(result)) return result;
      // The engine's own message is for the world's author, and may quote its conditions.
      if (result.accepted === false) return { ...result, message: `the offer was declined: ${result.reason}` };
      return isObject(result.blackboard) ? { ...result, blackboard: pick(result.blackboard) } : result;
    },
  };
}
