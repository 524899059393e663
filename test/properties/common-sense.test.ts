// Invariants of choosing, fleeing and staying at a place, over random maps.
import fc from "fast-check";
import { expect, test } from "vitest";
import { distance } from "../../src/core/geometry.ts";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { runs } from "./play.ts";

const SIDE = 10;

/** A map, and some open places on it. */
const layout = fc
  .tuple(
    fc.array(fc.constantFrom(".", ".", "#"), { minLength: SIDE * SIDE, maxLength: SIDE * SIDE }),
    fc.uniqueArray(fc.nat(SIDE * SIDE - 1), { minLength: 5, maxLength: 5 }),
  )
  .map(([cells, open]) => {
    const text = cells.map((cell, i) => (open.includes(i) ? "." : cell)).join("");
    const places = open.map((i) => [(i % SIDE) + 0.5, Math.floor(i / SIDE) + 0.5]);
    return { map: { rows: text.match(/.{10}/g) }, places };
  });

const job = (...duties) => ({ duties: duties.map((duty) => (Array.isArray(duty) ? { steps: duty } : duty)) });
const once = (node) => job([{ succeed: node }, { idle: 1e6 }]);
const create = (world) => Scene.create(loadWorld(world));
const eventsOf = (scene, type) => scene.keptEvents().filter((event) => event.type === type);
const hasPath = (scene, from, to) => scene.path(from, to).points !== null;

test("a flight never comes within a tile of its threat, unless it began there, and always ends", () => {
  const near = fc.tuple(fc.integer({ min: -5, max: 5 }), fc.integer({ min: -5, max: 5 }));
  fc.assert(
    fc.property(layout, near, ({ map, places: [at] }, offset) => {
      const wolf = at.map((n, i) => n + offset[i] / 2);
      const scene = create({
        map,
        jobs: { run: once({ flee: wolf, until: 6 }) },
        archetypes: { hare: { job: "run", speed: 3 } },
        agents: [{ id: "hare", archetype: "hare", at }],
      });
      for (let i = 0; i < 400 && scene.agent("hare").action?.name !== "idle"; i++) {
        const apart = distance(scene.advance(0.1).agent("hare").at, wolf);
        expect(apart).toBeGreaterThan(Math.min(1, distance(at, wolf) - 0.051));
      }
      expect(scene.agent("hare").action.name).toBe("idle");
    }),
    runs(300),
  );
});

test("a customer is served at once if any clerk can get to a mark, and failures wait for `retry`", () => {
  fc.assert(
    fc.property(layout, ({ map, places: [first, second, ...staff] }) => {
      const scene = create({
        map,
        interrupts: { kinds: { Serve: {} } },
        jobs: { clerk: job({ on: "Serve", steps: [{ goTo: "interrupt.target", play: "serve", for: 1 }] }) },
        archetypes: { clerk: { job: "clerk", speed: 10 } },
        entities: [
          { id: "desk", at: first, marks: [{ at: first }, { at: second }], servicePoint: { kind: "Serve", radius: 1 } },
          { id: "ana", at: first, player: true },
        ],
        agents: staff.map((at, i) => ({ id: `clerk${i}`, archetype: "clerk", at })),
      });
      const canServe = staff.some((at) => hasPath(scene, at, first) || hasPath(scene, at, second));
      const outcomes = eventsOf(scene.advance(10), "interrupt.ended").map(({ outcome }) => outcome);
      if (canServe) expect(outcomes).toEqual(["success"]);
      else expect(outcomes.length).toBeLessThanOrEqual(staff.length * 11);
      scene.apply({ type: "patchEntity", entity: "desk", body: { enabled: false } });
      expect(scene.advance(1).entity("desk").queue).toEqual([]);
    }),
    runs(100),
  );
});

test("whoever uses a thing is at it, however either is moved", () => {
  const use = { play: "use", for: 1e3 };
  const node = fc.constantFrom(
    { sit: "thing", ...use },
    { join: "thing", ...use },
    { pickUp: "thing", ...use },
    { useSlot: "thing" },
  );
  const moves = fc.array(fc.tuple(fc.boolean(), fc.nat(4), fc.nat(30)), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(layout, node, moves, ({ map, places }, node, moves) => {
      const scene = create({
        map,
        jobs: { work: job([node]) },
        archetypes: { user: { job: "work", speed: 5 } },
        entities: [{ id: "thing", at: places[0], seat: {}, gathering: {}, slots: [{ do: use }] }],
        agents: [{ id: "ann", archetype: "user", at: places[1] }],
      });
      for (const [isAgent, place, ticks] of moves) {
        const which = isAgent ? { type: "patchAgent", agent: "ann" } : { type: "patchEntity", entity: "thing" };
        scene.apply({ ...which, body: { at: places[place] } });
        const { action, at } = scene.advance(0.1 + ticks / 10).agent("ann");
        if (action && !action.path) expect(at).toEqual(scene.entity("thing").at);
      }
    }),
    runs(150),
  );
});
