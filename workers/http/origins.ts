import type { MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { listIn, type Settings } from "../core/settings.ts";

/** No cookie is ever trusted, so a page from any origin can do only what its own token allows. */
export function allowsOrigin(origin: string, env: Settings): boolean {
  const listed = listIn(env.TOWNSFOLK_ORIGINS).map((item) => item.replace(/\/+$/, "").toLowerCase());
  return listed.length === 0 || listed.includes("*") || listed.includes(origin);
}

export const crossOrigin: MiddlewareHandler = cors({
  origin: (origin, c) => (allowsOrigin(origin, c.env) ? origin : null),
  allowMethods: ["GET", "PUT", "POST", "PATCH", "DELETE"],
  allowHeaders: ["Authorization", "Content-Type", "Idempotency-Key", "If-Match"],
  exposeHeaders: ["ETag", "Retry-After"],
  maxAge: 7_200,
});
