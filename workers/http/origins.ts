import type { HonoRequest, MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { forbidden } from "../access/scopes.ts";
import { listIn, type Settings } from "../core/settings.ts";

/** No cookie is ever trusted, so a page from any origin can do only what its own token allows. */
function allowsOrigin(origin: string, env: Settings): boolean {
  const listed = listIn(env.TOWNSFOLK_ORIGINS).map((item) => item.replace(/\/+$/, "").toLowerCase());
  return listed.length === 0 || listed.includes("*") || listed.includes(origin);
}

/** For sockets, to which browsers apply no CORS. */
export function checkOrigin(req: HonoRequest, env: Settings): void {
  const origin = req.header("Origin");
  if (!origin || origin === new URL(req.url).origin || allowsOrigin(origin, env)) return;
  throw forbidden("this page's origin is not in the server's TOWNSFOLK_ORIGINS");
}

/** Any page may read the answer to a request for a ticket, so that one from a wrong origin learns why it is refused. */
const TICKETS_PATH = /\/v1\/(scenes|agents)\/[^/]+\/tickets$/;

export const crossOrigin: MiddlewareHandler = cors({
  origin: (origin, c) => (allowsOrigin(origin, c.env) || TICKETS_PATH.test(c.req.path) ? origin : null),
  allowMethods: ["GET", "PUT", "POST", "PATCH", "DELETE"],
  allowHeaders: ["Authorization", "Content-Type", "Idempotency-Key", "If-Match"],
  exposeHeaders: ["ETag", "Retry-After"],
  maxAge: 7_200,
});

/**
 * Skips CORS for a request with no `Origin`, as from a game's server, to which it would add a tenth of the time. Use it
 * only on routes whose answers are never cached, since a cache could give a browser the answer without the headers.
 */
export const crossOriginIfAsked: MiddlewareHandler = (c, next) =>
  c.req.method === "OPTIONS" || c.req.header("Origin") !== undefined ? crossOrigin(c, next) : next();
