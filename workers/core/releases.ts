// During a deploy, a Worker and the object that it calls may be of different releases.

import { COMMANDS } from "../../schemas/commands.ts";
import { own } from "../../src/core/value.ts";
import { HostRefusal } from "./failure.ts";
import type { Ask, Success } from "./protocol.ts";

/**
 * Every type of request, and whether its success always has a body. An object of 0.1.0 answers a type that it does not
 * know with an empty success, so every type added since must have a body.
 */
const HAS_BODY = {
  read: true,
  command: false,
  patchScene: true,
  batch: true,
  advance: true,
  readPast: true,
  rollback: true,
  join: false,
  move: false,
  greet: true,
  arrive: true,
  confirm: true,
  acquire: true,
  release: false,
  putOwnAgent: true,
  putWorld: true,
  getWorld: true,
  delete: false,
  relist: false,
  ticket: true,
} satisfies Record<Ask["type"], boolean>;

export const olderObject = () =>
  new HostRefusal(503, "the scene runs an older release, which does not know this request; try again after the deploy");

export function checkKnown(ask: Ask): void {
  if (own(HAS_BODY, ask.type) === undefined) throw olderObject();
  if (ask.type === "command" && !own(COMMANDS, ask.command.type)) throw olderObject();
}

/** Whether a success is only 0.1.0's answer to a request that it ignored. */
export const wasIgnored = (ask: Ask, { body }: { body?: Success["body"] | object }): boolean =>
  body === undefined && own(HAS_BODY, ask.type) !== false;
