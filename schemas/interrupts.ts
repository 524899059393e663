import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { Data, Duration, Name, named, Place } from "./common.ts";

export const Tier = z.enum(["polite", "firm", "urgent"]);
export type Tier = z.infer<typeof Tier>;

export const Kind = z.strictObject({
  displayName: z.string().optional(),
  tier: Tier.default("polite").describe("Which postures an offer may cut short."),
  weight: z.number().default(0.75).describe("What it competes at in an election."),
  agentCooldown: Duration.default(0).describe("Seconds after one ends before the agent takes another."),
  sourceCooldown: Duration.default(0).describe("Further seconds before it takes one from the same source."),
  patience: Duration.default(30).describe("Seconds that it waits to win an election."),
  maxDuration: Duration.default(300).describe("Seconds that it may run."),
  replaces: z.array(Name).default([]).describe("The kinds of interrupt that an offer of this kind cancels."),
});
export type Kind = z.infer<typeof Kind>;

export const Cap = z.int().min(0).describe("Agents holding an interrupt at once; 0 is no limit.");

export const Interrupts = z.strictObject({
  enabled: z.boolean().default(true),
  autoAttach: z.boolean().default(true).describe("False: only archetypes with `interruptible: true` take offers."),
  maxConcurrent: Cap.default(16),
  history: z.int().min(0).max(LIMITS.history).default(64).describe("Offers and results kept for debugging."),
  log: z.boolean().default(false).describe("Write each offer and result to the console."),
  kinds: named(Kind).default({}),
});

export const Offer = z.strictObject({
  kind: Name,
  tier: Tier.optional(),
  weight: z.number().optional(),
  source: z.string().max(1_000).optional(),
  target: Place.optional(),
  marks: Name.optional().describe("A mark group's id."),
  data: Data.optional(),
});
export type Offer = z.infer<typeof Offer>;

export const DeclineReason = z.enum([
  "Disabled",
  "NotReceiver",
  "Paused",
  "AlreadyInterrupted",
  "OnCooldown",
  "OnSourceCooldown",
  "NoHandlerForKind",
  "HostUnavailable",
  "HandlerDeclined",
  "AbandonRefused",
  "GlobalCapReached",
  "NoFreeMark",
]);
export type DeclineReason = z.infer<typeof DeclineReason>;

export const InterruptOutcome = z.enum(["success", "failure", "expired", "cancelled"]);
export type InterruptOutcome = z.infer<typeof InterruptOutcome>;
