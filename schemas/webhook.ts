import { z } from "zod";
import { Name } from "./common.ts";
import { SceneEvent } from "./events.ts";

export const Webhook = z.strictObject({
  url: z.url({ protocol: /^https?$/ }).max(2_000),
  events: z.array(Name).default([]).describe("The event types to post."),
  orders: z
    .union([z.boolean(), z.array(Name)])
    .default(false)
    .describe("The orders to post, or true for all."),
});
export type Webhook = z.infer<typeof Webhook>;

/** The body of a post. An order is posted as its `order.issued` event, and may be answered with a `Report`. */
export const WebhookPayload = z.object({
  type: z.string().describe("The event's type."),
  timestamp: z.string().describe("When it was stored, in ISO 8601."),
  scene: z.string(),
  data: SceneEvent,
});
export type WebhookPayload = z.infer<typeof WebhookPayload>;

export const WebhookStatus = z.object({
  url: z.string(),
  queued: z.int(),
  dropped: z.int().describe("Posts given up, because the queue was full or they grew too old."),
  failures: z.int().describe("Attempts that have failed in a row."),
  lastError: z.string().nullable(),
  retryAt: z.string().nullable().describe("In ISO 8601."),
});
export type WebhookStatus = z.infer<typeof WebhookStatus>;

export const WebhookList = z.object({ webhooks: z.array(WebhookStatus) });
export type WebhookList = z.infer<typeof WebhookList>;

export const WebhookSecret = z.object({ secret: z.string().describe("For any Standard Webhooks library.") });
export type WebhookSecret = z.infer<typeof WebhookSecret>;
