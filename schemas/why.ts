import { z } from "zod";
import { KnownFact } from "./facts.ts";

const text = z.string();

export const NodeView = z
  .object({
    kind: text,
    name: text.nullable(),
    path: text.describe("Its place in the world."),
    running: z.boolean(),
    guard: z.object({ when: text, passes: z.boolean() }).optional(),
    cooldown: z.number().optional().describe("Seconds until it may start again."),
    hold: z.enum(["commit", "graceful", "stopping"]).optional(),
    get children() {
      return z.array(NodeView);
    },
  })
  .meta({ id: "NodeView" });
export type NodeView = z.infer<typeof NodeView>;

export const PlanTree = z
  .object({
    mapping: text,
    target: text.nullable(),
    meets: text.nullable().describe("The condition of its parent that it helps to meet."),
    get children() {
      return z.array(PlanTree);
    },
  })
  .meta({ id: "PlanTree" });
export type PlanTree = z.infer<typeof PlanTree>;

export const PlanView = z.object({
  need: text.nullable().describe("Null for the plan of an `achieve` node."),
  root: text,
  status: z.enum(["notComplete", "complete", "running", "finished", "interrupted"]),
  steps: z.array(text),
  cost: z.number().nullable(),
  utility: z.number().nullable(),
  tree: PlanTree,
  unmet: text.optional().describe("The condition that nothing could meet."),
  gaveUp: z.boolean().optional().describe("The search ran out of steps."),
});
export type PlanView = z.infer<typeof PlanView>;

export const Why = z.object({
  summary: text,
  election: z
    .object({
      t: z.number(),
      winner: text.nullable(),
      weights: z.array(z.object({ behaviour: text, weight: z.number() })),
    })
    .nullable(),
  run: z.object({ path: text, name: text.nullable(), on: z.array(text), step: z.int(), steps: z.int() }).nullable(),
  tree: NodeView.nullable().describe("The whole of the present step, with its running nodes marked."),
  lastAbort: z.object({ t: z.number(), by: text.describe("The place of the guard or check."), cause: text }).nullable(),
  plans: z.array(PlanView),
  facts: z.array(KnownFact).describe("What it knows, the strongest first."),
  cooldowns: z.array(z.object({ kind: text, source: text.nullable(), remaining: z.number() })),
});
export type Why = z.infer<typeof Why>;
