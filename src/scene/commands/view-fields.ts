import { type AnyCommand, NewAgent } from "../../../schemas/commands.ts";
import type { JsonObject } from "../../../schemas/common.ts";
import { AgentView } from "../../../schemas/views.ts";
import { isObject, without } from "../../core/value.ts";

const ONLY_IN_AGENT_VIEW = Object.keys(AgentView.shape).filter((key) => !(key in NewAgent.shape));

const omitting = (values: JsonObject, isOmitted: (key: string) => boolean): JsonObject =>
  Object.fromEntries(Object.entries(values).filter(([key]) => !isOmitted(key)));

/** A game may read an agent or an entity, change it and send it back, so the fields that only a view has are ignored. */
export function stripViewFields(command: AnyCommand): AnyCommand {
  const { type } = command;
  const strip = type === "putAgent" ? fromAgent : type === "putEntity" || type === "patchEntity" ? fromEntity : null;
  return strip && "body" in command && isObject(command.body)
    ? ({ ...command, body: strip(command.body as JsonObject) } as AnyCommand)
    : command;
}

function fromAgent(sent: JsonObject): JsonObject {
  // `behaviour: "guard"` in a body that is no view is a mistake, which must be reported.
  if (!("action" in sent)) return sent;
  const body = omitting(sent, (key) => ONLY_IN_AGENT_VIEW.includes(key));
  if (isObject(body.blackboard)) body.blackboard = omitting(body.blackboard, (key) => key.startsWith("interrupt."));
  // A player's hold on the old agent would never run out on the new one.
  if (sent.pausedBy) body.paused = false;
  return body;
}

function fromEntity({ queue: _queue, usedBy: _usedBy, carriedBy: _carriedBy, ...body }: JsonObject): JsonObject {
  if (Array.isArray(body.marks))
    body.marks = body.marks.map((mark) => (isObject(mark) ? without(mark, "heldBy") : mark));
  return body;
}
