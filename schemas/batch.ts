import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { Data } from "./common.ts";

export const Batch = z.strictObject({
  commands: z.array(z.unknown()).max(LIMITS.batchCommands).describe("Applied in order: all of them, or none."),
  views: z.boolean().default(true).describe("False leaves out every result but those of offers."),
});
export type Batch = z.infer<typeof Batch>;

export type BatchOptions = Pick<z.input<typeof Batch>, "views">;

export const BatchResult = z.object({
  results: z.array(Data).describe("For each command, what its route would give, or null."),
});
export type BatchResult = z.infer<typeof BatchResult>;
