import { HostRefusal } from "../core/failure.ts";
import { listIn, type Settings } from "../core/settings.ts";

const HMAC = { name: "HMAC", hash: "SHA-256" };
const encoder = new TextEncoder();

/** The first key signs tokens; every key is accepted. */
export function keysOf(env: Settings): [string, ...string[]] {
  const [first, ...others] = listIn(env.TOWNSFOLK_KEY);
  if (first !== undefined) return [first, ...others];
  const fix = "run `wrangler secret put TOWNSFOLK_KEY`";
  throw new HostRefusal(401, `this server has no key, so it refuses everything; ${fix}`);
}

/** Takes the same time whichever bytes differ, and whether or not the lengths differ. */
export function constantTimeEqual(given: string, key: string): boolean {
  const [a, b] = [encoder.encode(given), encoder.encode(key)];
  const isSameLength = a.length === b.length;
  return crypto.subtle.timingSafeEqual(a, isSameLength ? b : a) && isSameLength;
}

export const hmacKey = (secret: Uint8Array) => crypto.subtle.importKey("raw", secret, HMAC, false, ["sign", "verify"]);

export const hmac = async (secret: Uint8Array, text: string) =>
  new Uint8Array(await crypto.subtle.sign("HMAC", await hmacKey(secret), encoder.encode(text)));

/** Derives a separate secret for each purpose. No secret reveals the key or another secret. */
export const secretFor = (purpose: "tokens" | "tickets" | "webhooks" | `webhook ${string}`, key: string) =>
  hmac(encoder.encode(key), `townsfolk ${purpose} 1`);
