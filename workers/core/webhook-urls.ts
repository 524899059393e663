import { Problems, pathTo } from "../../src/core/problems.ts";
import { isObject } from "../../src/core/value.ts";
import type { Poster } from "./platform.ts";

export const NEEDS_HTTPS = "this server posts only to https; for local work, set TOWNSFOLK_HTTP_WEBHOOKS to true";

/** Refuses plain http addresses when the world is sent, not at the first post. The engine makes the other checks. */
export function checkWebhookUrls(world: unknown, { allowsHttp }: Poster): void {
  if (allowsHttp || !isObject(world) || !Array.isArray(world.webhooks)) return;
  const problems = new Problems();
  for (const [i, webhook] of world.webhooks.entries()) {
    const url = isObject(webhook) ? webhook.url : undefined;
    if (typeof url === "string" && /^\s*http:/i.test(url)) problems.error(pathTo("webhooks", i, "url"), NEEDS_HTTPS);
  }
  problems.refuseIfAny();
}
