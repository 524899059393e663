import { z } from "zod";
import { Name } from "./common.ts";

export const Webhook = z.strictObject({
  url: z.url({ protocol: /^https?$/ }).max(2_000),
  events: z.array(Name).default([]).describe("The event types to post."),
  orders: z
    .union([z.boolean(), z.array(Name)])
    .default(false)
    .describe("The orders to post, or true for all."),
});
export type Webhook = z.infer<typeof Webhook>;
