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

test("nearest() among many walkers and carried items agrees with looking at them all", () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(30, 300), fc.constantFrom(1, 25), (seed, side, speed) => {
      const anywhere = [`random() * ${side}`, `random() * ${side}`];
      const find = (tag) => [
        { set: { found: `nearest('${tag}', it != 'p3')` } },
        { set: { least: `distance(sort(all('${tag}', it != 'p3'), distance(it))[0])` } },
        { emit: "found", data: { away: "distance(found)", least: "least" } },
      ];
      const steps = [
        { goTo: anywhere, timeout: 6 },
        { succeed: { pickUp: "anyOf('crate')", timeout: 6 } },
        ...find("person"),
        ...find("crate"),
      ];
      const scene = Scene.create(
        loadWorld({
          seed,
          blackboard: { found: null, least: 0 },
          jobs: { roam: { duties: [{ steps: steps.map((step) => ({ succeed: step })) }] } },
          archetypes: { person: { job: "roam", tags: ["person"], speed } },
          agents: [{ id: "p", archetype: "person", count: 26 }],
          entities: Array.from({ length: 200 }, (_, i) => ({
            id: `c${i}`,
            tags: ["crate"],
            at: [i % 20, i].map((n) => (n * side) / 200),
          })),
        }),
      );
      const events = scene.advance(30).keptEvents();
      expect(events.filter(({ type }) => type === "error")).toEqual([]);
      const found = events.filter(({ name }) => name === "found");
      expect(found.length).toBeGreaterThan(26);
      for (const { data } of found) expect(data.away).toBeCloseTo(data.least, 6);
    }),
    runs(12),
  );
});
