import { expect, test } from "vitest";
import { distance } from "../../src/core/geometry.ts";
import { act, jobOf, sceneOf } from "./scene-of.ts";

const FIELD = { rows: Array(13).fill(".".repeat(20)) };
const GOAL = [12.5, 6.5];

const crowd = (count, steps, { agents = [], ...world } = {}) =>
  sceneOf({
    map: FIELD,
    ...world,
    jobs: { work: jobOf(...steps, act("done", 1e6)), ...world.jobs },
    archetypes: { person: { job: "work", radius: 0.3, speed: 2 }, idler: { radius: 0.3 }, ...world.archetypes },
    agents: [{ id: "n", archetype: "person", at: [1.5, 6.5], count }, ...agents],
  });
const placesOf = (play) => play.scene.agents().agents.map(({ at }) => at);
const closest = (places) => Math.min(...places.flatMap((a, i) => places.slice(i + 1).map((b) => distance(a, b))));

test("agents spawned at one place spread out, and stand round the one place that they all go to", () => {
  const play = crowd(25, [{ wait: 1 }, { goTo: GOAL }]);
  expect(closest(placesOf(play))).toBeGreaterThan(0.599);
  expect(closest(placesOf(play.advance(20)))).toBeGreaterThan(0.599);
  expect(Math.max(...placesOf(play).map((at) => distance(at, GOAL)))).toBeLessThan(2.5);
});

test("one that goes to the same taken place again stays where it is", () => {
  const play = crowd(2, [
    { goTo: GOAL, for: 5 },
    { goTo: GOAL, for: 5 },
  ]).advance(8);
  expect(placesOf(play)).toEqual(placesOf(play.advance(10)));
});

test("an audience forms an arc on the side that it comes from", () => {
  for (const at of placesOf(crowd(7, [{ goTo: GOAL, within: 2 }]).advance(20))) {
    expect(distance(at, GOAL)).toBeCloseTo(2, 0.5);
    expect(at[0]).toBeLessThan(GOAL[0]);
  }
});

test("chasers surround a player", () => {
  const places = placesOf(
    crowd(6, [{ chase: "ana" }], { entities: [{ id: "ana", player: true, at: GOAL }] }).advance(20),
  );
  expect(closest([GOAL, ...places])).toBeGreaterThan(0.599);
  expect(Math.max(...places.map((at) => distance(at, GOAL)))).toBeLessThan(1.01);
});

test("nobody ends behind a wall, and with no free ground they overlap", () => {
  const play = crowd(12, [{ goTo: [1.5, 6.5] }], {
    map: { rows: [...Array(5).fill("....."), "###..", "#.#..", "###.."] },
  });
  for (const [x, y] of placesOf(play.advance(5))) expect([Math.floor(x), Math.floor(y)]).toEqual([1, 6]);
  expect(play.actionNames("n12")).toEqual(["goTo", "done"]);
});

test("a walker whose end a player takes goes on to free ground", () => {
  const play = crowd(1, [{ goTo: GOAL }])
    .advance(1)
    .put("ana", { at: GOAL, player: true })
    .advance(10);
  expect(distance(play.agent("n1").at, GOAL)).toBeGreaterThan(0.599);
});

test("a walk that is cancelled in someone steps aside", () => {
  const agents = [{ id: "post", archetype: "idler", at: [5.5, 6.5] }];
  const play = crowd(1, [{ succeed: { goTo: GOAL, timeout: 2 } }], { agents }).advance(3);
  expect([closest(placesOf(play)) > 0.599, play.agent("post").at]).toEqual([true, [5.5, 6.5]]);
});

test.each([[{ sit: "stool", for: 99 }], [{ useSlot: "stool" }]])("%j is exact, and a bystander steps aside", (node) => {
  const entities = [{ id: "stool", at: GOAL, seat: {}, slots: [{ do: act("drink", 99) }] }];
  const play = crowd(1, [node], { entities, agents: [{ id: "idler", archetype: "idler", at: GOAL }] }).advance(10);
  expect([play.agent("n1").at, closest(placesOf(play)) > 0.599]).toEqual([GOAL, true]);
});

const shop = (count, servicePoint = {}) =>
  crowd(count, [{ waitForService: "desk" }, { goTo: [18.5, 1.5] }], {
    interrupts: { kinds: { Serve: {} } },
    jobs: { clerk: { duties: [{ on: "Serve", steps: [act("serve", 10)] }] } },
    archetypes: { clerk: { job: "clerk" } },
    entities: [{ id: "desk", at: GOAL, servicePoint: { kind: "Serve", radius: 1, ...servicePoint } }],
    agents: [{ id: "clerk", archetype: "clerk", at: [13.5, 6.5] }],
  });
const lineOf = (play) => play.entity("desk").queue.map((id) => play.agent(id).at);

test("customers stand in line, in order, and move up", () => {
  const play = shop(3).advance(9);
  expect(lineOf(play)).toEqual([
    [11.7, 6.5],
    [10.95, 6.5],
    [10.2, 6.5],
  ]);
  expect(lineOf(play.advance(3))).toEqual([
    [11.7, 6.5],
    [10.95, 6.5],
  ]);
  expect([play.entity("desk").queue, play.agent("n3").facing]).toEqual([["n2", "n3"], 0]);
});

test.each([0, 8])("a line goes round a seat that is taken after %d s, and nobody stands in another", (delay) => {
  const play = crowd(3, [{ waitForService: "desk" }], {
    interrupts: { kinds: { Serve: {} } },
    jobs: { rest: { duties: [{ steps: [{ wait: delay }, { sit: "stool", for: 99 }] }] } },
    archetypes: { sitter: { job: "rest", radius: 0.3 } },
    entities: [
      { id: "desk", at: GOAL, servicePoint: { kind: "Serve", radius: 1, line: 180 } },
      { id: "stool", at: [10.95, 6.5], seat: {} },
    ],
    agents: [{ id: "sitter", archetype: "sitter", at: [10.5, 8.5] }],
  }).advance(15);
  expect([play.agent("sitter").at, lineOf(play).length]).toEqual([[10.95, 6.5], 3]);
  expect(closest([...lineOf(play), [10.95, 6.5]])).toBeGreaterThan(0.599);
});

test("a line runs the way that it is told, and bends at a wall", () => {
  const line = lineOf(shop(11, { line: 90 }).advance(9.9));
  expect(line.slice(0, 2)).toEqual([
    [12.5, 7.3],
    [12.5, 8.05],
  ]);
  expect(closest(line)).toBeGreaterThan(0.599);
  expect(line.at(-1)[0]).not.toBe(12.5);
});

test.each([35, 41, 45, 140, 153, 225, 320])(
  "a line that runs into a corner at %d degrees turns, and goes on",
  (line) => {
    const play = crowd(30, [{ waitForService: "desk" }], {
      interrupts: { kinds: { Serve: {} } },
      entities: [{ id: "desk", at: GOAL, servicePoint: { kind: "Serve", radius: 1, line } }],
    });
    const places = lineOf(play.advance(15));
    expect(places).toHaveLength(30);
    for (const [i, at] of places.slice(1).entries()) expect(distance(at, places[i])).toBeCloseTo(0.75);
  },
);

test("a spot notices at once a walker who steps aside into it as its shift ends", () => {
  const play = crowd(1, [], {
    clock: { dayLength: 48, start: "10:00" },
    jobs: { work: { shift: { from: "09:00", to: "11:00" }, ...jobOf({ goTo: GOAL }) } },
    interrupts: { kinds: { Look: {} } },
    entities: [{ id: "stall", at: [5.5, 5.5], interestSpot: { kind: "Look", radius: 0.8 } }],
    agents: [{ id: "bo", archetype: "idler", at: [5.5, 6.6] }],
  });
  expect(play.advance(3).events("interrupt.")).toMatchObject([{ agent: "n1", t: 2 }]);
});
