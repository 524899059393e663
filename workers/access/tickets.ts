// A browser cannot set headers on a WebSocket, and logs keep its address and subprotocols. So a socket opens with a
// ticket, which is worthless by the time that a log holds it.

import { sign, verify } from "hono/jwt";
import { HOST_LIMITS } from "../core/limits.ts";
import type { VerifiedToken } from "../core/protocol.ts";
import type { Settings } from "../core/settings.ts";
import { hmacKey, keysOf, secretFor } from "./keys.ts";
import { invalidTicket } from "./unused-tickets.ts";

const TICKET_VERSION = 1;

export interface Ticket {
  id: string;
  scene: string;
  /** Absent when the ticket was issued to the server's key. */
  pass?: VerifiedToken;
}

const signingKey = async (env: Settings) => hmacKey(await secretFor("tickets", keysOf(env)[0]));

/** The signature lets the Worker turn strangers away, so that they never wake an object. */
export async function signTicket(ticket: Ticket, env: Settings): Promise<string> {
  const exp = Math.ceil((Date.now() + HOST_LIMITS.ticketMs) / 1000);
  return sign({ v: TICKET_VERSION, exp, ticket }, await signingKey(env), "HS256");
}

export async function verifyTicket(text: string, env: Settings): Promise<Ticket> {
  const claims = await verify(text, await signingKey(env), "HS256").catch(() => undefined);
  if (claims?.v !== TICKET_VERSION) throw invalidTicket();
  return claims.ticket as Ticket;
}
