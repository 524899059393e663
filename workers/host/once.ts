import { fingerprint } from "../../src/core/hash.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { HOST_LIMITS } from "../limits.ts";
import type { Ask, Once, Pass } from "./protocol.ts";

export const isChange = (ask: Ask): boolean =>
  ask.type !== "read" && ask.type !== "getWorld" && !(ask.type === "putWorld" && ask.dryRun);

/** An idempotency key belongs to whoever sent it: a token's holder, or the holder of any of the server's keys. */
export function clientOnce(key: string, ask: Ask, pass: Pass | undefined): Once {
  if (key.length > HOST_LIMITS.idempotencyKeyLength) {
    const message = `may be at most ${HOST_LIMITS.idempotencyKeyLength} characters; a UUID does well`;
    throw Refusal.invalid([{ path: "Idempotency-Key", message }]);
  }
  return { by: "client", key: JSON.stringify([pass?.holder ?? null, key]), fingerprint: fingerprint(ask) };
}
