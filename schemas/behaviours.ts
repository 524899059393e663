import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { Curve, Duration, Expression, Fraction, Name, TimeOfDay } from "./common.ts";
import { Days } from "./days.ts";
import { Handlers, Nodes } from "./node.ts";

const On = z.union([Name, z.array(Name)]).describe("The interrupt kinds that it handles.");

export const Duty = z.strictObject({
  name: Name.optional(),
  on: On.optional(),
  when: Expression.optional().describe("Read once, as it starts."),
  decline: z
    .array(z.strictObject({ when: Expression, reason: z.string().min(1).max(LIMITS.textLength) }))
    .max(LIMITS.texts)
    .optional()
    .describe("For a handler: the first whose `when` holds declines the offer, and its `reason` goes to the game."),
  steps: Nodes,
});
export type Duty = z.infer<typeof Duty>;

export const Reaction = Duty.extend({ on: On });

const hooks = {
  activate: Nodes.optional().describe("Instant nodes that run when it takes control."),
  deactivate: Nodes.optional().describe("Instant nodes that run when it loses control."),
  on: Handlers.default({}).describe("Instant nodes for each signal."),
  electWhen: Expression.optional().describe("Calls an election on turning true."),
};
export type Hooks = Pick<Behaviour, keyof typeof hooks>;

const Shift = z.strictObject({ from: TimeOfDay, to: TimeOfDay, days: Days.optional() });

export const Job = z.strictObject({
  shift: z
    .union([Shift, z.array(Shift).max(LIMITS.shifts)])
    .optional()
    .describe("None means always."),
  overtime: Duration.optional().describe("Seconds for which a running handler may go on after the shift has ended."),
  weight: z.number().default(0.7),
  offShiftWeight: z.number().default(0.3),
  duties: z.array(Duty).default([]),
  offShift: Nodes.optional(),
  ...hooks,
});
export type Job = z.infer<typeof Job>;

export const Need = z.strictObject({
  level: Fraction.default(0),
  perHour: z.number().min(-1e6).max(1e6).default(0).describe("How much it rises each game hour."),
  curve: Curve.optional().describe("Weight by level; by default the level itself."),
  threshold: Fraction.default(0.2).describe("Below this level it abstains."),
  retry: Duration.default(5).describe("Seconds that it abstains after failing."),
  methods: z.array(Duty.extend({ satisfies: z.number().default(1) })).default([]),
  plans: z.boolean().default(false).describe("A drive: served by plans made from `mappings`."),
  ...hooks,
});
export type Need = z.infer<typeof Need>;

export const Behaviour = z.strictObject({
  priority: Expression.optional().describe("Its weight in an election; 0 or less abstains."),
  steps: Nodes.default([]),
  ...hooks,
});
export type Behaviour = z.infer<typeof Behaviour>;
