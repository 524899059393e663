import fc from "fast-check";
import { command } from "../../properties/commands.ts";
import { extensions, world } from "../../properties/worlds.ts";
import { FAULTS } from "./simulated-object.ts";

const { constantFrom: oneOf, constant } = fc;

const all = (shape) => fc.record(shape, { noNullPrototype: true });
export const step = (name, shape = {}) => all({ do: constant(name), ...shape });
export const often = (weight, arbitrary) => ({ weight, arbitrary });

export const fault = fc.option(all({ kind: oneOf(...FAULTS), skip: fc.nat(1) }), { freq: 2, nil: undefined });

/** The user's code in two releases, which give different events from the same journal. */
export const RELEASES = [
  extensions,
  {
    tasks: { count: { update: (task) => (task.elapsed < 0.3 ? "running" : "failure") } },
    behaviours: {
      scripted: { ...extensions.behaviours.scripted, priority: (agent) => (agent.get("n") < 2 ? 0.9 : 0) },
    },
  },
];

/** A random world with a webhook, and books that nothing in the world touches: a clerk who adds up and knows the guests, and a ledger. */
export function withBooks(document, { mode, isLarge }) {
  const padding = isLarge ? [1, 2, 3, 4, 5].map((n) => [`page${n}`, "x".repeat(55_000)]) : [];
  return {
    ...document,
    clock: { mode },
    blackboard: { ...document.blackboard, total: 0 },
    archetypes: {
      ...document.archetypes,
      clerk: { interruptible: false, on: { tally: [{ set: { total: "total + signal.amount" } }] } },
    },
    agents: [...document.agents, { id: "clerk", archetype: "clerk", at: [99, 99] }],
    entities: [...document.entities, { id: "ledger", at: [99, 99], blackboard: Object.fromEntries(padding) }],
    webhooks: [{ url: "https://game.invalid/hook", events: ["interrupt.accepted", "interrupt.ended", "shift"] }],
  };
}

const change = fc.oneof(
  often(8, all({ command })),
  often(4, all({ books: oneOf("tally", "entry") })),
  often(5, all({ books: oneOf("visit", "visit", "visit", "visit", "visit", "forget"), guest: oneOf("gil", "gus") })),
  often(3, all({ advance: oneOf(0.1, 0.7, 3) })),
  all({ clock: oneOf({ paused: true }, { paused: false }, { paused: false, speed: 1 }, { speed: 0.02 }) }),
  all({ edit: oneOf("jobs", "needs", "behaviours", "reactions", "interrupts") }),
  all({ load: constant(true) }),
);

const ms = oneOf(50, 700, 6_000, 40_000, 400_000);

const steps = fc.oneof(
  often(
    12,
    step("send", { changes: fc.array(change, { minLength: 1, maxLength: 3 }), by: oneOf("client", "worker"), fault }),
  ),
  often(6, step("wait", { ms, alarms: oneOf("rung", "rung", "held", "lost"), fault })),
  often(3, step("look")),
  often(3, step("evict")),
  often(2, step("watch", { open: oneOf(true, true, false), fault })),
  step("hibernate"),
  step("migrate", { ms: oneOf(700, 3_000) }),
  step("ringAgain", { fault }),
  step("repeat", { which: fc.nat(20) }),
  step("jump", { ms, direction: oneOf(1, -1) }),
  step("receiver", { is: oneOf("up", "down", "answerLost") }),
  step("deploy"),
  often(3, step("recall", { which: fc.nat(20) })),
  step("rollBack", { which: fc.nat(20), strike: fault }),
);

/** The life of one scene. `other` is the world that its edits are taken from. */
export const history = all({
  steps: fc.array(steps, { maxLength: 30, size: "max" }),
  mode: oneOf("manual", "realtime", "realtime"),
  speed: oneOf(1, 0.02),
  isLarge: oneOf(false, false, false, false, true),
  document: world,
  other: world,
});
