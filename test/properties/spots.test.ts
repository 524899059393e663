import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadWorld } from "../../src/world/load.ts";
import { Playing, runs } from "./play.ts";

const [WIDTH, HEIGHT] = [90, 12];
const half = (most) => fc.integer({ min: 1, max: 2 * most - 1 }).map((n) => n / 2);
const point = fc.tuple(half(WIDTH), half(HEIGHT));
const shape = fc.oneof(fc.record({ radius: half(8) }), fc.record({ size: fc.tuple(half(9), half(9)) }));

test("a sleeping walker enters each spot along a long way on the same tick as one that is watched on every tick", () => {
  let offers = 0;
  fc.assert(
    fc.property(
      fc.array(fc.tuple(point, shape), { minLength: 1, maxLength: 5 }),
      fc.array(point, { minLength: 2, maxLength: 4 }),
      fc.constantFrom(1.4, 5, 40, 200),
      fc.boolean(),
      (spots, stops, speed, hasMap) => {
        const world = loadWorld({
          ...(hasMap && { map: { rows: Array(HEIGHT).fill(".".repeat(WIDTH)) } }),
          interrupts: { kinds: { Look: {} } },
          entities: spots.map(([at, form], i) => ({ id: `spot${i}`, at, ...form, interestSpot: { kind: "Look" } })),
          jobs: { roam: { duties: [{ steps: stops.map((goTo) => ({ goTo, for: 0.3 })) }] } },
          archetypes: { walker: { job: "roam", speed } },
          agents: [{ id: "ann", archetype: "walker", at: [0.5, 0.5] }],
        });
        const [sleeping, polled] = [false, true].map((everyTick) =>
          new Playing(world, { everyTick }).play([{ seconds: 60 }]),
        );
        assert.deepEqual(sleeping.outcome, polled.outcome);
        offers += polled.events.filter(({ type }) => type === "interrupt.declined").length;
      },
    ),
    runs(40),
  );
  expect(offers).toBeGreaterThan(100);
});
