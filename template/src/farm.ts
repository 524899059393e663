import { defineWorld } from "townsfolk";

/** Each player gets a scene of this world. Hob asks the Worker for a greeting, and then says it. */
export default defineWorld({
  blackboard: { line: "Morning." },
  public: ["line"],
  interrupts: { kinds: { Greet: { tier: "urgent", weight: 1 } } },
  reactions: [
    {
      on: "Greet",
      steps: [
        { succeed: { order: "greet", with: { name: "interrupt.source" }, timeout: 10 } },
        { emit: "spoke", data: { line: "line" } },
      ],
    },
  ],
  archetypes: { farmhand: {} },
  agents: [{ id: "hob", archetype: "farmhand" }],
});
