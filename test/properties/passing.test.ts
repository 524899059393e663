import fc from "fast-check";
import { expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { runs } from "./play.ts";

const SIDE = 8;
const STEP = 0.05;

const point = fc.tuple(fc.nat(10 * SIDE - 3), fc.nat(10 * SIDE - 3)).map((at) => at.map((n) => (n + 1.5) / 10));
const layout = fc.record({
  ground: fc.array(fc.constantFrom(..."....#"), { minLength: SIDE ** 2, maxLength: SIDE ** 2 }),
  smooth: fc.boolean(),
  radius: fc.constantFrom(0.3, 0.3, 0.6),
  crate: fc.nat(SIDE ** 2 - 1),
  stops: fc.array(point, { minLength: 2, maxLength: 4 }),
  speeds: fc.array(fc.constantFrom(0.7, 1.4, 3), { minLength: 2, maxLength: 10 }),
});
const cellOf = ([x, y]) => Math.floor(y) * SIDE + Math.floor(x);

/** People who go round the same few stops, each starting at another. */
function worldOf({ ground, smooth, radius, crate, stops, speeds }) {
  const open = stops.map(cellOf);
  const rows = ground.map((each, n) => (open.includes(n) ? "." : each)).join("");
  const round = (i) => stops.map((_, k) => ({ goTo: stops[(i + k + 1) % stops.length], play: "look", for: 0.5 }));
  const each = (make) => Object.fromEntries(speeds.map((speed, i) => [`n${i}`, make(i, speed)]));
  return {
    map: { rows: rows.match(/.{8}/g), smooth },
    entities: [
      { id: "crate", at: [(crate % SIDE) + 0.5, Math.floor(crate / SIDE) + 0.5], blocks: !open.includes(crate) },
    ],
    jobs: each((i) => ({ duties: [{ steps: round(i) }] })),
    archetypes: each((i, speed) => ({ job: `n${i}`, speed, radius })),
    agents: speeds.map((_, i) => ({ id: `n${i}`, archetype: `n${i}`, at: stops[i % stops.length] })),
  };
}

test("nobody is drawn in a wall or a shut door, or on the far side of one", () => {
  const property = fc.property(layout, (layout) => {
    const world = worldOf(layout);
    const scene = createScene(world);
    const isOpen = ([x, y]) =>
      world.map.rows[Math.floor(y)]?.[Math.floor(x)] === "." &&
      !(world.entities[0].blocks && cellOf([x, y]) === layout.crate);
    while (scene.t < 10) {
      for (const { id, at } of scene.advance(2 * STEP).agents()) {
        const { x, y } = scene.positionOf(id);
        const line = [0.25, 0.5, 0.75, 1].map((part) => [at[0] + (x - at[0]) * part, at[1] + (y - at[1]) * part]);
        if (isOpen(at) && !line.every(isOpen)) expect.fail(`${id} is at ${at} and drawn at ${[x, y]} at ${scene.t}`);
      }
    }
  });
  fc.assert(property, runs(40));
});
