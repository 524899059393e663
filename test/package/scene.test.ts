import fc from "fast-check";
import { describe, expect, test } from "vitest";
import market from "../../examples/market-street/world.yaml?raw";
import { createScene, Refusal } from "../../src/index.ts";
import { Scene as Engine } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import bakery from "../../template/world.yaml?raw";

const smithy = {
  archetypes: { smith: { behaviours: ["work"] } },
  behaviours: { work: { priority: 1, steps: [{ order: "forge" }, { play: "rest", for: 100 }] } },
  agents: [{ id: "bo", archetype: "smith" }],
};

const greet = { type: "offer", agent: "mara", body: { kind: "Greet" } };

describe("a scene in a test", () => {
  test("gives the engine's own events", () => {
    const events = [];
    Engine.create(loadWorld(market), { listener: (event) => events.push(event) }).advance(1440);
    expect(events.length).toBeGreaterThan(2_000);
    expect(createScene(market).advance(1440).events()).toEqual(events);
  });

  test("picks events by agent, type and seq", () => {
    const scene = createScene(bakery).advance(20);
    const [first, ...later] = scene.events({ agent: "mara", type: "action.started" });
    expect([first, ...later].map(({ name }) => name)).toEqual(["knead", "bake", "knead"]);
    expect(scene.events({ type: "action.started", after: first.seq })).toEqual(later);
  });

  test("keeps only the latest events that it was asked to", () => {
    const all = createScene(market).advance(60).events();
    expect(createScene(market, { keepEvents: 7 }).advance(60).events()).toEqual(all.slice(-7));
    expect(createScene(market, { keepEvents: 0 }).advance(60).events()).toEqual([]);
  });

  test("has every agent and every first event of a crowd", () => {
    const scene = createScene({ ...smithy, agents: [{ id: "bo", archetype: "smith", count: 2_500 }] });
    expect(scene.agents()).toHaveLength(2_500);
    expect(scene.events({ type: "agent.spawned" })).toHaveLength(2_500);
  });

  test("refuses a misspelt agent, where an empty list would pass a test", () => {
    expect(() => createScene(bakery).actionsOf("mra")).toThrow('did you mean "mara"?');
  });

  test("refuses a misspelt type of event, for the same reason", () => {
    expect(() => createScene(bakery).events({ type: "interupt.declined" })).toThrow('mean "interrupt.declined"?');
  });

  test("refuses a file's name in place of its contents", () => {
    expect(() => createScene("../world.yaml")).toThrow("give it the contents of ../world.yaml");
  });

  test("finds a path between points or ids", () => {
    expect(createScene(bakery).path([1.5, 1.5], [4.5, 1.5]).length).toBe(3);
    const scene = createScene(bakery);
    expect(scene.path("oven", [1.5, 1.5])).toEqual(scene.path(scene.entity("oven").at, [1.5, 1.5]));
    expect(() => scene.path([1.5], [1.5, 1.5])).toThrow(/^from/);
  });

  test.for([30, 60, 144])("keeps time when it is advanced by frames, %i to the second", (rate) => {
    const scene = createScene(bakery);
    for (let frame = 0; frame < 600 * rate; frame++) scene.advance(1 / rate);
    expect(scene.t).toBe(600);
    expect(scene.events()).toEqual(createScene(bakery).advance(600).events());
  });

  test("moves by whole ticks, whatever was rounded before", () => {
    const scene = createScene(bakery);
    expect([0.01, 0.1, 0, 0.09, 0.3, 0.01].map((seconds) => scene.advance(seconds).t)).toEqual([
      0.1, 0.2, 0.2, 0.2, 0.5, 0.6,
    ]);
  });

  test.for([-1, Number.NaN, Number.POSITIVE_INFINITY, "5", undefined])("refuses to advance by %s", (seconds) => {
    expect(() => createScene(bakery).advance(seconds)).toThrow(Refusal);
  });

  test("refuses the commands that are only for a host", () => {
    expect(() => createScene(bakery).apply({ type: "setLeases", count: 1 })).toThrow('no command "setLeases"');
  });

  test("is not disturbed by changes to what it gave", () => {
    const scene = createScene(bakery);
    scene.listen((event) => event.path?.splice(0));
    scene.agent("mara").action.path.splice(0);
    scene.entity("oven").at[0] = 9;
    scene.events()[0].agent = "nobody";
    const untouched = createScene(bakery).advance(8);
    expect([scene.advance(8).agent("mara"), scene.events()]).toEqual([untouched.agent("mara"), untouched.events()]);
  });

  test("lets a listener answer an order on the tick that issued it", () => {
    const scene = createScene({ ...smithy, agents: [] });
    const heard = [];
    scene.listen((event) => {
      if (event.type === "order.issued")
        scene.apply({ type: "report", order: event.order, body: { outcome: "success" } });
    });
    scene.listen((event) => heard.push(event));
    scene.apply({ type: "putAgent", agent: "bo", body: { archetype: "smith" } });
    expect(scene.advance(1).agent("bo").action).toMatchObject({ name: "rest", since: 0.2 });
    expect(heard).toEqual(scene.events());
  });

  test("goes on after a listener throws, and loses no event", () => {
    const scene = createScene(bakery);
    const heard = [];
    const before = scene.events().length;
    scene.listen((event) => {
      if (heard.push(event) === 2) throw new Error("the game's own fault");
    });
    expect(() => scene.advance(30)).toThrow("the game's own fault");
    scene.advance(30);
    expect(heard).toEqual(scene.events().slice(before));
  });
});

describe("a recording", () => {
  const agent = fc.constantFrom("mara", "jasper", "local1", "visitor2", "nobody");
  const command = fc.oneof(
    fc.record({
      type: fc.constant("offer"),
      agent,
      body: fc.record({ kind: fc.constantFrom("Commotion", "WatchPerformer") }),
    }),
    fc.record({ type: fc.constantFrom("pause", "unpause", "elect", "removeAgent", "cancelInterrupt"), agent }),
  );

  test("replays to the same events, through JSON", () => {
    const session = fc.array(fc.tuple(fc.double({ min: 0, max: 20, noNaN: true }), command), { maxLength: 15 });
    const replays = fc.property(session, (steps) => {
      const played = createScene(market, { record: true });
      for (const [seconds, each] of steps) {
        try {
          played.advance(seconds).apply(each);
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
        }
      }
      const recording = JSON.stringify(played.advance(5).recording());
      expect(createScene(market).replay(recording).events()).toEqual(played.events());
    });
    fc.assert(replays, { seed: 10, numRuns: 30 });
  });

  test("may load a save, which takes time back", () => {
    const played = createScene(bakery, { record: true });
    const save = played.advance(3).save();
    played.advance(20).apply({ type: "loadSave", body: save });
    played.advance(1).apply(greet);
    const replayed = createScene(bakery).replay(played.advance(5).recording());
    expect([replayed.t, replayed.events()]).toEqual([9, played.events()]);
  });

  describe("of a real clock", () => {
    const world = (timeZone) => ({
      clock: { timeZone },
      rules: [{ at: "09:00", do: [{ emit: "nine", data: { date: "date" } }] }],
    });
    const now = Date.parse("2026-03-07T09:00+09:00");
    const shown = (scene) => `${scene.summary().clock.date} ${scene.summary().clock.time}`;

    test("starts at `now`, and replays at that instant on a scene of any other", () => {
      const played = createScene(world("Tokyo"), { now, record: true });
      expect(shown(played)).toBe("2026-03-07 09:00");
      played.advance(3600).apply({ type: "updateWorld", body: world("London") });
      const replayed = createScene(world("Tokyo")).replay(JSON.stringify(played.advance(9 * 3600).recording()));
      expect([shown(replayed), replayed.events()]).toEqual(["2026-03-07 10:00", played.events()]);
      expect(replayed.events({ type: "emitted" })).toHaveLength(2);
    });

    test("goes by the recorded time-zone data, and needs a new scene", () => {
      const recording = createScene(world("Tokyo"), { now, record: true }).recording();
      recording.wallClock[0].offsets = [[0, 3600]];
      expect(shown(createScene(world("Tokyo")).replay(recording))).toBe("2026-03-07 01:00");
      expect(() =>
        createScene(world("Tokyo"))
          .advance(1)
          .replay({ ...recording, until: 2 }),
      ).toThrow("new scene");
    });

    test("follows scene time until an update gives it a zone", () => {
      const scene = createScene({}, { now }).advance(7200);
      scene.apply({ type: "updateWorld", body: world("Tokyo") });
      expect(shown(scene)).toBe("2026-03-07 11:00");
      expect(() => createScene({}, { now: "today" })).toThrow(/^now: /);
    });
  });

  test("is refused when its times are out of order, before anything is applied", () => {
    const scene = createScene(bakery);
    const commands = [5, 2].map((t) => ({ t, command: greet }));
    expect(() => scene.replay({ commands })).toThrow("commands[1].t: 2 is before 5");
    expect(scene.t).toBe(0);
  });

  test("names the command that the scene refuses", () => {
    const commands = [greet, { ...greet, body: { kind: "Gret" } }].map((command) => ({ t: 1, command }));
    expect(() => createScene(bakery).replay({ commands })).toThrow(/^commands\[1\]\.command: kind: .*"Greet"/);
  });

  test("has to be asked for", () => {
    expect(() => createScene(bakery).recording()).toThrow("{ record: true }");
  });
});
