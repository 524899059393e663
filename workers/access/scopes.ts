import type { CommandType } from "../../schemas/commands.ts";
import type { Grant, Scope } from "../../schemas/tokens.ts";
import { own } from "../../src/core/value.ts";
import { HostRefusal } from "../core/failure.ts";
import type { Ask, Read, VerifiedToken } from "../core/protocol.ts";

/** Commands and reads that are in neither of these two tables need the server's key. */
export const COMMAND_SCOPES = {
  patchEntity: "move",
  pass: "move",
  offer: "offer",
  signal: "signal",
  pause: "pause",
  unpause: "pause",
  joinQueue: "queue",
  leaveQueue: "queue",
  answer: "talk",
} satisfies Partial<Record<CommandType, Scope>>;

const WATCH_READS: Read["of"][] = ["scene", "agents", "agent", "entities", "entity", "events", "map", "path"];

export const scopeOfCommand = (type: string) => own<Scope>(COMMAND_SCOPES, type);
export const scopeOfRead = (of: Read["of"]): Scope | undefined => (WATCH_READS.includes(of) ? "watch" : undefined);

export function scopeOf(ask: Ask): Scope | undefined {
  if (ask.type === "read") return scopeOfRead(ask.read.of);
  if (ask.type === "command") return scopeOfCommand(ask.command.type);
  return ask.type === "move" ? "move" : undefined;
}

export const forbidden = (detail: string) => new HostRefusal(403, detail);

export function checkScope({ scopes }: Grant, scope: Scope | undefined): void {
  if (!scope) throw forbidden("only the key may do this, not a token");
  if (!scopes.includes(scope)) throw forbidden(`this needs a token with the scope "${scope}"`);
}

export function checkScene(grant: Grant, scene: string): void {
  if (grant.scene !== scene) throw forbidden(`this token is for the scene ${JSON.stringify(grant.scene)}`);
}

export const EXPIRED = { status: 401, detail: "this token has expired; get a new one" };

export function checkExpiry({ expiresAt }: VerifiedToken, now: number): void {
  if (now >= expiresAt) throw new HostRefusal(EXPIRED.status, EXPIRED.detail);
}
