import { z } from "zod";
import { Name } from "./common.ts";
import { SceneEvent } from "./events.ts";

export const Webhook = z.strictObject({
  url: z
    .url({ protocol: /^(https?|service)$/ })
    .max(2_000)
    .describe("An https address, or service://BINDING/path."),
  events: z.array(Name).default([]).describe("The event types to post."),
  orders: z
    .union([z.boolean(), z.array(Name)])
    .default(false)
    .describe("The orders to post, or true for all."),
  ownSecret: z.boolean().optional().describe("Signs with a secret of this address's own."),
});
export type Webhook = z.infer<typeof Webhook>;

/** The body of a post. An order is posted as its `order.issued` event, and may be answered with a `Report`. */
export const WebhookPayload = z.object({
  type: z.string().describe("The event's type."),
  timestamp: z.string().describe("When it was queued, in ISO 8601."),
  scene: z.string(),
  data: SceneEvent,
});
export type WebhookPayload = z.infer<typeof WebhookPayload>;

export const WebhookStatus = z.object({
  url: z.string(),
  queued: z.int(),
  dropped: z.int().describe("Posts given up, because the queue was full, they grew too old, or the address is gone."),
  failures: z.int().describe("Attempts that have failed in a row."),
  lastError: z.string().nullable(),
  retryAt: z.string().nullable().describe("In ISO 8601."),
  gone: z.boolean().describe("The address answered 410, and is sent nothing until the world changes."),
});
export type WebhookStatus = z.infer<typeof WebhookStatus>;

export const WebhookList = z.object({ webhooks: z.array(WebhookStatus) });
export type WebhookList = z.infer<typeof WebhookList>;

export const WebhookSecretQuery = z.object({
  url: Webhook.shape.url.optional().describe("The address of a webhook that has `ownSecret`."),
});
export type WebhookSecretQuery = z.infer<typeof WebhookSecretQuery>;

export const WebhookSecret = z.object({ secret: z.string().describe("For any Standard Webhooks library.") });
export type WebhookSecret = z.infer<typeof WebhookSecret>;
