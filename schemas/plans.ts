import { z } from "zod";
import { Curve, Distance, Expression, gameMinutes, Name, named, PositiveDuration } from "./common.ts";
import { Node } from "./node.ts";

export const Factor = z.strictObject({
  score: Expression.describe("From 0 to 1; -1 is a veto."),
  weight: z.number().min(0).default(1),
  curve: Curve.optional(),
});
export type Factor = z.infer<typeof Factor>;

const Factors = z.array(Factor).default([]);

export const Timing = z.enum([
  "finish",
  "beforeStart",
  "repeating",
  "afterMinutes",
  "invoke",
  "animationEvent",
  "triggerEnter",
  "collisionEnter",
  "interrupt",
  "quitAgentEvent",
]);
export type Timing = z.infer<typeof Timing>;

export const Change = z.strictObject({
  key: z.string().describe("An own key, or one of `needs.`, `shared.`, `target.` or `item.`."),
  add: Expression.optional(),
  set: Expression.optional(),
  apply: Name.optional().describe("A kind of change registered in TypeScript."),
  with: named(Expression).optional().describe("The arguments of `apply`."),
  when: Expression.optional().describe("The change is skipped unless this holds."),
  stop: z.boolean().default(false).describe("Interrupt the plan if the change is skipped."),
  timing: Timing.default("finish"),
  every: gameMinutes(z.number().positive()).optional().describe("Game minutes between firings of `repeating`."),
  estimate: z.number().optional().describe("The total that the planner assumes is added."),
  minutes: gameMinutes(z.number().min(0)).optional().describe("Game minutes until `afterMinutes` fires."),
});
export type Change = z.infer<typeof Change>;

export const Item = z.strictObject({
  tag: z.union([Name, z.array(Name)]),
  where: Expression.optional(),
  factors: Factors,
});
export type Item = z.infer<typeof Item>;

export const Target = Item.extend({
  reach: Distance.default(1),
  claim: z.boolean().default(false).describe("Keeps other agents' plans off it."),
});

export const Selector = z.strictObject({
  min: Expression.optional(),
  max: Expression.optional(),
  choices: z.array(Expression).min(1).optional(),
  value: Expression.optional(),
  factors: Factors,
});
export type Selector = z.infer<typeof Selector>;

export const ActionType = z.strictObject({
  do: Node.optional(),
  walk: z.strictObject({ speed: Expression.optional(), play: Name.optional() }).optional(),
});

export const Mapping = ActionType.extend({
  type: Name.optional().describe("One of `actionTypes`."),
  requires: z.array(Expression).default([]),
  cost: Expression.default(1).describe("Seconds; walking time is added."),
  target: Target.optional(),
  claim: z.boolean().optional().describe("The same as `target.claim`."),
  item: Item.optional(),
  selectors: named(Selector).default({}),
  utility: Factors,
  changes: z.array(Change).default([]),
  replan: PositiveDuration.optional().describe("Calls an election this often while it runs."),
});
export type Mapping = z.infer<typeof Mapping>;
