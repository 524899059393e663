import { fingerprint } from "../../src/core/hash.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { HOST_LIMITS } from "./limits.ts";
import type { Ask, IdempotencyKey, PeerAsk, VerifiedToken } from "./protocol.ts";

export const isFromPeer = (ask: Ask): ask is PeerAsk => ["greet", "arrive", "acquire", "release"].includes(ask.type);

/** From a user. */
export const isChange = (ask: Ask): boolean =>
  !isFromPeer(ask) && ask.type !== "read" && ask.type !== "getWorld" && !(ask.type === "putWorld" && ask.dryRun);

/** An idempotency key belongs to whoever sent it: a token's holder, or the holder of any of the server's keys. */
export function clientKeyFor(key: string, ask: Ask, pass: VerifiedToken | undefined): IdempotencyKey {
  if (key.length > HOST_LIMITS.idempotencyKeyLength) {
    const message = `may be at most ${HOST_LIMITS.idempotencyKeyLength} characters; a UUID does well`;
    throw Refusal.invalid([{ path: "Idempotency-Key", message }]);
  }
  return { by: "client", key: JSON.stringify([pass?.holder ?? null, key]), fingerprint: fingerprint(ask) };
}

/** What makes a change safe to send again: the client's key, or else one of our own. */
export function idempotencyKeyFor(
  ask: Ask,
  pass: VerifiedToken | undefined,
  key: string | undefined,
): IdempotencyKey | undefined {
  if (!isChange(ask)) return undefined;
  return key ? clientKeyFor(key, ask, pass) : { by: "worker", key: crypto.randomUUID(), isRetry: false };
}
