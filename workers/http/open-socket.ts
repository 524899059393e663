import type { Context } from "hono";
import { LiveQuery, type TicketResult } from "../../schemas/live.ts";
import { COMPACT_PROTOCOL, PLAIN_PROTOCOL } from "../../src/core/compact-form.ts";
import { authenticate, bearerIn } from "../access/authenticate.ts";
import { checkScene, forbidden } from "../access/scopes.ts";
import { signTicket, verifyTicket } from "../access/tickets.ts";
import { failureOf, HostRefusal } from "../core/failure.ts";
import { consoleLog } from "../core/log.ts";
import { olderObject } from "../core/releases.ts";
import { sceneIn } from "../core/scene-id.ts";
import { ADMISSION_HEADER, socketOf, upgradeResponse } from "../objects/sockets.ts";
import { askScene, withRetries } from "../objects/stubs.ts";
import { type Admission, refuse } from "../sockets/connection.ts";
import { checkOrigin } from "./origins.ts";
import { readQuery } from "./query.ts";
import type { AppEnv } from "./serve-route.ts";

const BEARER = "bearer.";

export async function issueTicket({ req, env, var: { pass, scenes } }: Context<AppEnv>): Promise<TicketResult> {
  checkOrigin(req, env);
  const scene = sceneIn(req.param());
  const answer = await askScene(scenes, { scene, ask: { type: "ticket" }, pass });
  // A ticket needs no scene, so only an older object answers 404.
  if (!answer.ok) throw answer.status === 404 ? olderObject() : new HostRefusal(answer.status, answer.detail);
  return { ticket: await signTicket({ id: JSON.parse(answer.body as string), scene, pass }, env) };
}

/**
 * Hands a WebSocket to its scene. A browser hides why a handshake failed, so a refusal is sent on an accepted socket.
 */
export async function openSocket(c: Context<AppEnv>): Promise<Response> {
  const offered = (c.req.header("Sec-WebSocket-Protocol") ?? "").split(",").map((protocol) => protocol.trim());
  const protocol = [COMPACT_PROTOCOL, PLAIN_PROTOCOL].find((known) => offered.includes(known)) ?? (offered[0] || null);
  try {
    const admission = await admit(c, offered);
    const headers = new Headers({ Upgrade: "websocket" });
    headers.set(ADMISSION_HEADER, encodeURIComponent(JSON.stringify(admission)));
    if (protocol) headers.set("Sec-WebSocket-Protocol", protocol);
    return await withRetries(() => c.var.scenes.getByName(admission.scene).fetch("https://scene/", { headers }));
  } catch (error) {
    const { 0: client, 1: server } = new WebSocketPair();
    server.accept();
    refuse(socketOf(server), failureOf(error, consoleLog));
    return upgradeResponse(client, protocol);
  }
}

async function admit({ req, env }: Context<AppEnv>, offered: string[]): Promise<Admission> {
  checkOrigin(req, env);
  const { ticket: text, ...query } = req.query();
  const ticket = text === undefined ? undefined : await verifyTicket(text, env);
  const credential = credentialIn(offered) ?? bearerIn(req.header("Authorization"));
  const pass = ticket ? ticket.pass : await authenticate(credential, env);
  const scene = sceneIn(req.param());
  if (ticket && ticket.scene !== scene) throw forbidden(`this ticket is for the scene ${JSON.stringify(ticket.scene)}`);
  if (pass) checkScene(pass.grant, scene);
  const isCompact = offered.includes(COMPACT_PROTOCOL);
  return { scene, pass, query: readQuery(LiveQuery, query), ticket: ticket?.id, isCompact };
}

function credentialIn(offered: string[]): string | undefined {
  const bare = offered.findLast((protocol) => protocol !== "" && !protocol.startsWith("townsfolk."));
  const encoded = offered.find((protocol) => protocol.startsWith(BEARER))?.slice(BEARER.length) ?? bare;
  try {
    return encoded && decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}
