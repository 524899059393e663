import { z } from "zod";

export const HandlerStatus = z.object({
  name: z.string().describe('Such as "orders.speak" or "events.service.served".'),
  pending: z.int().describe("Orders or events that it has yet to finish."),
  failed: z.int().describe("Calls that threw, timed out or gave a bad report."),
  dropped: z.int().describe("Orders or events that were given up."),
  lastError: z.string().nullable(),
});
export type HandlerStatus = z.infer<typeof HandlerStatus>;
