import { Webhook } from "../../schemas/webhook.ts";
import { Problems, pathTo } from "../../src/core/problems.ts";
import { isObject } from "../../src/core/value.ts";
import type { Poster } from "./platform.ts";

/** Refuses an address that this server cannot post to when the world is sent. The engine makes the other checks. */
export function checkWebhookUrls(world: unknown, poster: Poster): void {
  if (!isObject(world) || !Array.isArray(world.webhooks)) return;
  const problems = new Problems();
  for (const [i, webhook] of world.webhooks.entries()) {
    const url = Webhook.shape.url.safeParse(isObject(webhook) && webhook.url).data;
    const problem = url && poster.problemWith(new URL(url));
    if (problem) problems.error(pathTo("webhooks", i, "url"), problem);
  }
  problems.refuseIfAny();
}
