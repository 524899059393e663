import fc from "fast-check";
import { expect, test } from "vitest";
import { distance } from "../../src/core/geometry.ts";
import { loadWorld } from "../../src/world/load.ts";
import { Playing, runs } from "./play.ts";

const SIDE = 7;
const NAMES = ["a", "b", "c"];
const COSTS = { ".": 1, ",": 3 };

const cell = fc.record({ map: fc.constantFrom(...NAMES), x: fc.nat(SIDE - 1), y: fc.nat(SIDE - 1) });
const portal = fc.record({ from: cell, to: cell, oneWay: fc.boolean(), for: fc.constantFrom(0, 0, 2) });
const ground = fc.array(fc.constantFrom(".", ".", ".", ",", "#"), { minLength: SIDE ** 2, maxLength: SIDE ** 2 });
const layout = fc.record({
  grounds: fc.tuple(ground, ground, ground),
  portals: fc.array(portal, { minLength: 1, maxLength: 6 }),
  start: cell,
  goal: cell,
});
const placeOf = ({ map, x, y }) => ({ map, at: [x + 0.5, y + 0.5] });

/** A world of three maps, on which the start, the goal and both ends of each portal are open. */
function worldOf({ grounds, portals, start, goal }) {
  const open = [start, goal, ...portals.flatMap(({ from, to }) => [from, to])];
  const mapOf = (name, i) => {
    const isOpen = (n) => open.some(({ map, x, y }) => map === name && n === y * SIDE + x);
    const rows = grounds[i].map((each, n) => (each === "#" && isOpen(n) ? "." : each)).join("");
    return [name, { rows: rows.match(/.{7}/g), ...(rows.includes(",") && { terrain: { ",": { cost: 3 } } }) }];
  };
  const ends = portals.flatMap(({ from, to, ...terms }, i) => [
    { id: `in${i}`, ...placeOf(from), portal: { to: `out${i}`, ...terms } },
    { id: `out${i}`, ...placeOf(to) },
  ]);
  return { maps: Object.fromEntries(NAMES.map(mapOf)), entities: [...ends, { id: "goal", ...placeOf(goal) }] };
}

/** The cheapest cost by the plain rule, found by relaxing every step and portal until nothing improves. */
function cheapest({ maps }, { portals, start, goal }) {
  const key = ({ map, x, y }) => `${map} ${x} ${y}`;
  const costOf = (map, x, y) => COSTS[maps[map].rows[y]?.[x]];
  const best = new Map([[key(start), 0]]);
  const queue = [start];
  for (const here of queue) {
    const { map, x, y } = here;
    const reach = (there, cost) => {
      if (!(best.get(key(here)) + cost < (best.get(key(there)) ?? Infinity) - 1e-9)) return;
      best.set(key(there), best.get(key(here)) + cost);
      queue.push(there);
    };
    for (const dx of [-1, 0, 1]) {
      for (const dy of [-1, 0, 1]) {
        const mean = (costOf(map, x, y) + costOf(map, x + dx, y + dy)) / 2;
        if (costOf(map, x + dx, y) && costOf(map, x, y + dy))
          reach({ map, x: x + dx, y: y + dy }, Math.hypot(dx, dy) * mean);
      }
    }
    for (const { from, to, oneWay, for: seconds } of portals) {
      if (key(from) === key(here)) reach(to, seconds);
      if (key(to) === key(here) && !oneWay) reach(from, seconds);
    }
  }
  return best.get(key(goal));
}

test("a way over terrain and through portals is as cheap as Dijkstra's, and a walker gets to its end", () => {
  fc.assert(
    fc.property(layout, (drawn) => {
      const world = worldOf(drawn);
      const { scene } = new Playing(
        loadWorld({
          ...world,
          jobs: { go: { duties: [{ steps: [{ goTo: "goal" }, { idle: 1e6 }] }] } },
          archetypes: { walker: { job: "go", speed: 1 } },
          agents: [{ id: "ann", archetype: "walker", ...placeOf(drawn.start) }],
        }),
      );
      const [from, to] = [drawn.start, drawn.goal].map((each) => [...placeOf(each).at, 0, each.map]);
      const [{ cost }, least] = [scene.path(from, to), cheapest(world, drawn)];
      if (least === undefined) return void expect(cost).toBeNull();
      expect(cost).toBeCloseTo(least, 4);
      expect(scene.advance(least + 2).agent("ann")).toMatchObject({ ...placeOf(drawn.goal), action: { name: "idle" } });
    }),
    runs(300),
  );
});

const errand = fc.constantFrom(
  { goTo: "goal", for: 1 },
  { goTo: "goal", within: 1.5, for: 2 },
  { goTo: "in0", timeout: 0.7 },
  { chase: "n1", timeout: 3 },
  { follow: "n2", timeout: 4 },
  { teleport: "out0" },
  { waitForService: "desk", timeout: 5 },
  { sit: "desk", for: 1 },
  { wait: 1 },
);

test("nobody stands in another or in a wall, asleep or not, across portals and restarts", () => {
  const roomy = layout.map((drawn) => ({
    ...drawn,
    grounds: drawn.grounds.map((cells) =>
      cells.map((each, n) => (each === "#" && (n % 2) + (Math.floor(n / SIDE) % 2) > 0 ? "." : each)),
    ),
  }));
  fc.assert(
    fc.property(roomy, fc.array(errand, { minLength: 2, maxLength: 5 }), (drawn, errands) => {
      const { maps, entities } = worldOf(drawn);
      const desk = {
        id: "desk",
        ...placeOf(drawn.portals[0].from),
        seat: {},
        servicePoint: { kind: "Serve", radius: 1 },
      };
      const world = loadWorld({
        maps,
        interrupts: { kinds: { Serve: {} } },
        entities: [...entities, desk],
        jobs: { roam: { duties: [{ steps: [{ random: errands }, { wait: 0.3 }] }] } },
        archetypes: { person: { job: "roam", radius: 0.3, speed: 2 } },
        agents: [{ id: "n", archetype: "person", count: 5, ...placeOf(drawn.start) }],
      });
      const script = [{ seconds: 9 }];
      const polled = new Playing(world, { everyTick: true }).play(script, (playing) => {
        const standing = playing.scene.agents().agents.filter(({ action }) => !action?.path);
        for (const [i, { map, at }] of standing.entries()) {
          expect(maps[map].rows[Math.floor(at[1])][Math.floor(at[0])]).not.toBe("#");
          for (const other of standing.slice(i + 1))
            if (other.map === map) expect(distance(at, other.at)).toBeGreaterThan(0.599);
        }
        if (playing.scene.tick % 7 === 0) playing.restart();
      });
      expect(new Playing(world).play(script).outcome).toEqual(polled.outcome);
    }),
    runs(40),
  );
});
