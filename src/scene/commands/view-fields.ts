import type { AnyCommand } from "../../../schemas/commands.ts";
import type { JsonObject } from "../../../schemas/common.ts";
import { isObject, without } from "../../core/value.ts";

/** A game may read an entity, change it and send it back, so the fields that only a view has are ignored. */
export function stripViewFields(command: AnyCommand): AnyCommand {
  if ((command.type !== "putEntity" && command.type !== "patchEntity") || !isObject(command.body)) return command;
  const { queue: _queue, usedBy: _usedBy, carriedBy: _carriedBy, ...body } = command.body as JsonObject;
  if (Array.isArray(body.marks))
    body.marks = body.marks.map((mark) => (isObject(mark) ? without(mark, "heldBy") : mark));
  return { ...command, body } as AnyCommand;
}
