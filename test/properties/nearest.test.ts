import fc from "fast-check";
import { expect, test } from "vitest";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { runs } from "./play.ts";
import { all } from "./trees.ts";

const point = fc
  .tuple(fc.integer({ min: -12, max: 12 }), fc.integer({ min: -12, max: 12 }))
  .map((p) => p.map((n) => n * 8));
const rocks = fc.array(all({ at: point, ore: fc.nat(9) }), { minLength: 20, maxLength: 60 });
const moves = fc.array(all({ rock: fc.nat(19), to: point, from: point, wanted: fc.nat(9) }), {
  minLength: 1,
  maxLength: 8,
});

test("nearest() among many agrees with looking at them all, as they move", () => {
  fc.assert(
    fc.property(rocks, moves, (placed, moves) => {
      const entities = placed.map(({ at, ore }, i) => ({ id: `r${i}`, at, tags: ["rock"], blackboard: { ore } }));
      const scene = Scene.create(
        loadWorld({
          blackboard: { found: null },
          archetypes: { miner: { on: { look: [{ set: { found: "nearest('rock', it.ore >= signal.wanted)" } }] } } },
          agents: [{ id: "miner", archetype: "miner" }],
          entities,
        }),
      );
      for (const { rock, to, from, wanted } of moves) {
        entities[rock].at = to;
        scene.apply({ type: "patchEntity", entity: `r${rock}`, body: { at: to } });
        scene.apply({ type: "patchAgent", agent: "miner", body: { at: from } });
        scene.apply({ type: "signal", agent: "miner", body: { name: "look", data: { wanted } } });
        const away = ({ at }) => (at[0] - from[0]) ** 2 + (at[1] - from[1]) ** 2;
        const [nearest] = entities
          .filter(({ blackboard }) => blackboard.ore >= wanted)
          .sort((a, b) => away(a) - away(b));
        expect(scene.advance(0.1).agent("miner").blackboard.found).toBe(nearest?.id ?? null);
      }
    }),
    runs(100),
  );
});
