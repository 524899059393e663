import fc from "fast-check";
import { expect, test } from "vitest";
import { Mirror } from "../../src/client/live/mirror.ts";
import { stateOf, woundSceneOf } from "./support/scenes.ts";
import { sorted, watchTogether } from "./support/sockets.ts";
import { withShift } from "./support/worlds.ts";

function worldOf({ mode, seed, isPublic = true }) {
  const world = withShift("07:00", "08:20", { seed, clock: { mode }, ...(!isPublic && { public: ["coins"] }) });
  const haul = [{ pickUp: "crate" }, { goTo: "shed" }, { sit: "bench", for: 1 }, { dropOff: "crate", at: "dock" }];
  const marks = [{ at: [3, 1] }, { at: [4, 1], facing: 90 }];
  return {
    ...world,
    jobs: { ...world.jobs, hauler: { duties: [{ steps: haul }] } },
    reactions: [
      { on: "Watch", steps: [{ goTo: "interrupt.target ?? self", play: "clap", for: 2 }] },
      world.reactions[1],
    ],
    archetypes: { ...world.archetypes, hauler: { job: "hauler", speed: 3 } },
    entities: [
      ...world.entities,
      { id: "crate", at: [5, 5] },
      { id: "bench", at: [1, 5], seat: {} },
      { id: "stage", at: [3, 0], marks },
    ],
    agents: [...world.agents, { id: "hal", archetype: "hauler", at: [4, 4] }],
  };
}

const agent = fc.constantFrom("mara", "tom", "hal", "x");
const entity = fc.constantFrom("ana", "x", "stage", "crate", "dock");
const point = fc.tuple(fc.integer({ min: -2, max: 8 }), fc.integer({ min: -2, max: 8 }));
const area = fc.option(point.map(([x, y]) => [x, y, x + 3, y + 3]));
const word = fc.constantFrom("calm", "glad", "__proto__");
const some = (shape) => fc.record(shape, { requiredKeys: [], noNullPrototype: true });
const command = (type, shape) => fc.record({ type: fc.constant(type), ...shape });

const commands = fc.oneof(
  command("offer", { agent, body: fc.constantFrom({ kind: "Riot" }, { kind: "Watch", marks: "stage" }) }),
  command("cancelInterrupt", { agent }),
  command("signal", { agent, body: fc.constantFrom({ name: "tip" }, { name: "ask" }) }),
  command("pause", { agent, body: fc.constant({ ttl: 2, face: "dock" }) }),
  command("unpause", { agent }),
  command("putAgent", { agent, body: fc.record({ archetype: fc.constantFrom("porter", "hauler"), at: point }) }),
  command("patchAgent", {
    agent,
    body: some({ at: point, needs: fc.constant({ hunger: 0.9 }), blackboard: some({ mood: word, secret: word }) }),
  }),
  command("removeAgent", { agent }),
  command("plug", { agent, socket: word, body: fc.constant({ wait: 1 }) }),
  command("putEntity", { entity, body: fc.record({ at: point, player: fc.boolean() }) }),
  command("patchEntity", {
    entity,
    body: some({
      at: point,
      enabled: fc.boolean(),
      radius: fc.constantFrom(1, null),
      blackboard: some({ mood: word }),
    }),
  }),
  command("removeEntity", { entity }),
  command("joinQueue", { entity: fc.constant("counter"), customer: entity }),
  command("leaveQueue", { entity: fc.constant("counter"), customer: entity }),
  command("patchScene", {
    body: some({ shared: some({ raining: fc.boolean() }), clock: some({ paused: fc.boolean() }) }),
  }),
);

const step = fc.oneof(
  { weight: 8, arbitrary: fc.record({ command: commands }) },
  { weight: 3, arbitrary: fc.record({ seconds: fc.constantFrom(0.3, 2, 7) }) },
  { weight: 1, arbitrary: fc.record({ area }) },
  { weight: 1, arbitrary: fc.record({ move: point }) },
  { weight: 1, arbitrary: fc.record({ upheaval: fc.constantFrom("save", "world", "report") }) },
);

async function play(scene, settings, { all, part, compactPart }, { command, seconds, area, move, upheaval }) {
  if (command) await all.command(command);
  if (seconds) await scene.advance(seconds);
  if (area !== undefined) for (const each of [part, compactPart]) each.send({ type: "watch", area });
  if (move) all.send({ type: "move", player: "ana", at: move });
  if (upheaval === "save") await scene.ok("PUT", "/save", await scene.get("/save"));
  if (upheaval === "world") await scene.ok("PUT", "?force=true", worldOf({ ...settings, isPublic: false }));
  const [order] = upheaval === "report" ? (await scene.get("/orders")).orders : [];
  if (order) await scene.ok("POST", `/orders/${order.id}`, { outcome: "success" });
}

const isIn = (area, [x, y]) => !area || (x >= area[0] && y >= area[1] && x <= area[2] && y <= area[3]);

test("the snapshot plus the frames equals GET: for the key, for a token, and within an area", async () => {
  const settings = fc.record({ mode: fc.constantFrom("manual", "realtime"), seed: fc.nat(99) });
  const property = fc.asyncProperty(
    settings,
    fc.array(step, { minLength: 10, maxLength: 25 }),
    async (settings, steps) => {
      const scene = await woundSceneOf(worldOf(settings));
      const as = await scene.token({});
      const options = [{}, {}, { as }, { compact: true }];
      const [all, part, guest, compactPart] = await watchTogether(scene, options);
      const watchers = { all, part, guest, compactPart };
      const flush = () => Promise.all(Object.values(watchers).map((watcher) => watcher.flush()));
      let area = null;
      for (const step of steps) {
        if (step.area !== undefined) area = step.area;
        await play(scene, settings, watchers, step);
        await flush();
        await scene.wait(0.3);
        await flush();

        const [whole, shown, { orders }] = await Promise.all([
          stateOf(scene),
          stateOf(scene, { as }),
          scene.get("/orders"),
        ]);
        const expected = ({ view, agents, entities }) => ({ view, agents: sorted(agents), entities: sorted(entities) });
        expect(all.copy).toEqual({ ...expected(whole), orders: sorted(orders) });
        expect(guest.copy).toEqual({ ...expected(shown), orders: [] });
        expect(all.events).toEqual(whole.events.filter(({ seq }) => seq > all.messages[0].seq));
        for (const { copy } of [part, compactPart]) {
          for (const kind of ["agents", "entities"]) {
            expect(whole[kind]).toEqual(expect.arrayContaining(copy[kind]));
            expect(copy[kind]).toEqual(expect.arrayContaining(whole[kind].filter(({ at }) => isIn(area, at))));
          }
          expect(copy.agents.filter(({ at, action }) => !action?.path && !isIn(area, at))).toEqual([]);
        }
      }

      const mirror = new Mirror();
      for (const message of all.messages)
        if (message.type === "snapshot" || message.type === "frame") mirror.apply(message);
      expect(all.copy.agents.map(({ id }) => mirror.agent(id))).toEqual(all.copy.agents);
    },
  );
  await fc.assert(property, { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 12) });
});
