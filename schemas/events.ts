import { z } from "zod";
import { Data, Outcome, Point, Values } from "./common.ts";
import { DeclineReason, InterruptOutcome } from "./interrupts.ts";
import { Question, Utterance } from "./talk.ts";

const text = z.string();

const event = <T extends string, S extends z.ZodRawShape>(types: T | T[], shape: S) =>
  z.object({ seq: z.int(), t: z.number(), type: z.literal([types].flat() as T[]), agent: text, ...shape });

const action = { name: text, play: text.nullable() };
const walk = { path: z.array(Point).optional(), speed: z.number().optional() };
const interrupt = { kind: text, source: text.nullable() };
const plan = { need: text.nullable(), steps: z.array(text), cost: z.number() };

export const SceneEvent = z
  .union([
    event(["behaviour.activated", "behaviour.deactivated"], { behaviour: text }),
    event(["action.started", "action.rerouted"], { ...action, ...walk }),
    event(["action.arrived", "action.stopping"], action),
    event("action.ended", { name: text, outcome: Outcome }),
    event(["interrupt.accepted", "interrupt.started"], interrupt),
    event("interrupt.declined", { ...interrupt, reason: DeclineReason }),
    event("interrupt.ended", { ...interrupt, outcome: InterruptOutcome }),
    event(["shift.started", "shift.ended"], {}),
    event(["agent.spawned", "agent.removed", "agent.paused", "agent.resumed"], {}),
    event("travel.started", { to: text }),
    event("travel.refused", { to: text, message: text }),
    event("service.served", { point: text, customer: text }),
    event("portal.crossed", { portal: text, map: text.nullable() }),
    event("plan.started", plan),
    event("plan.ended", { ...plan, status: z.enum(["finished", "interrupted"]) }),
    event(["order.issued", "order.cancelled"], { order: text, name: text, with: Values }),
    event("fact.learned", { kind: text, about: text.nullable(), from: text.nullable() }),
    event("said", { ...Utterance.shape, to: text.nullable(), private: z.boolean() }),
    event("asked", Question.shape),
    event("answered", { question: z.int(), line: text, to: text, choice: text }),
    event("emitted", { name: text, data: Data }),
    event("error", { message: text, at: text }),
  ])
  .meta({ id: "Event" });
export type SceneEvent = z.infer<typeof SceneEvent>;

export const EventPage = z.object({
  events: z.array(SceneEvent),
  oldest: z.int().describe("The lowest `seq` still kept."),
  next: z.int().describe("Pass it as `after` to go on."),
  more: z.boolean().optional().describe("With `from` or `to`: whether that time has another page."),
});
export type EventPage = z.infer<typeof EventPage>;
