import { fingerprint } from "../../src/core/hash.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { HOST_LIMITS } from "./limits.ts";
import type { Ask, IdempotencyKey, PeerAsk, VerifiedToken } from "./protocol.ts";

export const isFromPeer = (ask: Ask): ask is PeerAsk =>
  ["greet", "arrive", "confirm", "acquire", "release"].includes(ask.type);

/** Whether a user's request may change the scene. Calls between objects do not count. */
export const isChange = (ask: Ask): boolean =>
  !isFromPeer(ask) && !["read", "readPast", "getWorld"].includes(ask.type) && !(ask.type === "putWorld" && ask.dryRun);

/** Keys are scoped to their sender: each token holder has a namespace, and all of the server's keys share one. */
export function clientKeyFor(key: string, ask: Ask, pass: VerifiedToken | undefined): IdempotencyKey {
  if (key.length > HOST_LIMITS.idempotencyKeyLength) {
    const message = `may be at most ${HOST_LIMITS.idempotencyKeyLength} characters; a UUID does well`;
    throw Refusal.invalid([{ path: "Idempotency-Key", message }]);
  }
  return { by: "client", key: JSON.stringify([pass?.holder ?? null, key]), fingerprint: fingerprint(ask) };
}

/** Makes a change safe to send again, with the client's key if there is one, or else with a fresh key. */
export function idempotencyKeyFor(
  ask: Ask,
  pass: VerifiedToken | undefined,
  key: string | undefined,
): IdempotencyKey | undefined {
  if (!isChange(ask)) return undefined;
  return key ? clientKeyFor(key, ask, pass) : { by: "worker", key: crypto.randomUUID(), isRetry: false };
}
