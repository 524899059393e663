import type { JsonObject } from "../../schemas/common.ts";
import type { SceneEvent } from "../../schemas/events.ts";
import type { SceneView } from "../../schemas/http.ts";
import type { Grant } from "../../schemas/tokens.ts";
import type { AgentView } from "../../schemas/views.ts";
import { isEmpty, isObject, own } from "../../src/core/value.ts";
import type { World } from "../../src/model/world.ts";
import type { VerifiedToken } from "../core/protocol.ts";

/** The parts of an agent's view that are about particular players. */
export type Personal = Pick<AgentView, "relations" | "question">;

/** Removes from a scene's views whatever the caller may not see. */
export interface Redactor {
  scene(view: SceneView): SceneView;
  /** An agent or an entity. */
  record<T extends { blackboard: JsonObject } & Personal>(record: T): T;
  personal(parts: Personal): Personal;
  events(events: SceneEvent[]): SceneEvent[];
  /** The result of a command. */
  result(result: unknown): unknown;
}

const same = <T>(value: T) => value;

export const SHOW_ALL: Redactor = { scene: same, record: same, personal: same, events: same, result: same };

export const redactorFor = (world: World, pass: VerifiedToken | undefined): Redactor =>
  pass ? tokenRedactor(world, pass.grant) : SHOW_ALL;

/** The one player whose token may see an event. Null if no token may, and undefined if all may. */
export function addresseeOf(event: SceneEvent): string | null | undefined {
  if (event.type === "asked" || event.type === "answered" || (event.type === "said" && event.private)) return event.to;
  // An error's message quotes the values that caused it.
  return event.type === "error" || event.type === "fact.learned" ? null : undefined;
}

/**
 * Of blackboards, relations and event data, a token is shown only the names in the world's `public` list, and nothing
 * that is another player's. With no grant, this gives what all tokens may see.
 */
export function tokenRedactor(world: World, { player, scopes }: Partial<Grant> = {}): Redactor {
  const names = new Set(world.definition.public);
  const canTalk = scopes?.includes("talk");
  const pick = (values: JsonObject, prefix = "") =>
    Object.fromEntries(Object.entries(values).filter(([name]) => names.has(name) || names.has(prefix + name)));

  function personal({ relations = {}, question }: Personal): Personal {
    if (player === undefined) return {};
    const shown = pick(own(relations, player) ?? {}, "relations.");
    return {
      ...(!isEmpty(shown) && { relations: { [player]: shown } }),
      ...(canTalk && question?.to === player && { question }),
    };
  }

  function record<T extends { blackboard: JsonObject } & Personal>({ relations, question, ...rest }: T): T {
    return { ...rest, blackboard: pick(rest.blackboard), ...personal({ relations, question }) } as T;
  }

  function event(event: SceneEvent): SceneEvent | [] {
    const addressee = addresseeOf(event);
    if (addressee !== undefined && (addressee !== player || (event.type !== "said" && !canTalk))) return [];
    // The real message may quote what the agent carries, or the other scene's world.
    if (event.type === "travel.refused") return { ...event, message: "the journey was refused" };
    if ("with" in event) return { ...event, with: pick(event.with) };
    if ("data" in event) return { ...event, data: isObject(event.data) ? pick(event.data) : null };
    return event;
  }

  return {
    scene: ({ usage: _usage, handlers: _handlers, bundled: _bundled, outdated: _outdated, ...view }) => ({
      ...view,
      shared: pick(view.shared, "shared."),
    }),
    record,
    personal,
    events: (events) => events.flatMap(event),
    result(result) {
      if (!isObject(result)) return result;
      // The engine's own message is for the world's author, and may quote its conditions.
      if (result.accepted === false && result.reason !== "HandlerDeclined")
        return { ...result, message: `the offer was declined: ${result.reason}` };
      return isObject(result.blackboard) ? record(result as { blackboard: JsonObject }) : result;
    },
  };
}
