import { describe, expect, test } from "vitest";
import { bakeWorld } from "../../src/bake/bake-world.ts";
import { distance } from "../../src/core/geometry.ts";
import { levelOfRows } from "../space/levels.ts";
import { act, jobOf, running, sceneOf } from "./scene-of.ts";

// One set of scenarios, played on a grid and on the same ground as a mesh.

const ROOMS = [
  "......#.......",
  "......#.......",
  "......#..##...",
  "......#..##...",
  "..............",
  "......#.......",
  "......#.......",
];
const MARSH = ["..........", "...~~~~...", "...~~~~...", "...~~~~...", ".........."];
/** A height that was forgotten somewhere would come out as 0. */
const HEIGHT = 7;

const asMesh = (rows, more) => bakeWorld({ map: { mesh: levelOfRows(rows, HEIGHT), ...more } }).map;

describe.each([
  ["a grid", (rows, more) => ({ rows, smooth: true, ...more }), []],
  ["a mesh", asMesh, [HEIGHT]],
])("on %s", (_, mapOf, height) => {
  const map = mapOf(ROOMS);
  const at = (x, y) => [x, y, ...height];
  const ann = { at: [1.5, 1.5] };
  const player = (id, ...place) => ({ id, player: true, at: place });
  const crowd = (count, steps, { agents = [], ...world } = {}) =>
    sceneOf({
      map,
      ...world,
      jobs: { work: jobOf(...steps, act("done", 1e6)), ...world.jobs },
      archetypes: { person: { job: "work", radius: 0.3, speed: 2 }, ...world.archetypes },
      agents: [{ id: "n", archetype: "person", at: [1.5, 4.5], count }, ...agents],
    });
  const placesOf = (play) => play.scene.agents().agents.map((agent) => agent.at);
  const closest = (places) => Math.min(...places.flatMap((a, i) => places.slice(i + 1).map((b) => distance(a, b))));

  test("a walk goes through the doorway, and ends exactly", () => {
    const play = running({ goTo: [8.5, 0.5] }, { map, ann }).advance(15);
    expect(play.agent().at).toEqual(at(8.5, 0.5));
    expect(Number(play.result.split(" ")[1])).toBeCloseTo(11, 0);
  });

  test("`within` stops short, and `route` passes each place", () => {
    const route = [
      [1.5, 5.5],
      [4.5, 5.5],
    ];
    const play = running([{ route }, { goTo: [4.5, 1.5], within: 1 }], { map, ann });
    expect([play.advance(4).agent().at, play.advance(10).agent().at]).toEqual([at(1.5, 5.5), at(4.5, 2.5)]);
  });

  test("a walk to something in a wall ends beside it", () => {
    const play = running({ goTo: "safe" }, { map, ann, entities: [{ id: "safe", at: [9.5, 2.5] }] }).advance(20);
    expect(play.result).toMatch(/^success/);
    expect(distance(play.agent().at, at(9.5, 2.5))).toBeCloseTo(1, 0);
  });

  test("a door that shuts fails a walk, blocks sight, and lets a partial walk come near", () => {
    const entities = [{ id: "door", at: [6.5, 4.5], blocks: true, enabled: false }, player("pat", 8.5, 4.5)];
    const tree = [{ succeed: { goTo: "pat" } }, { goTo: "pat", partial: true }];
    const on = { noticed: [{ emit: "noticed" }], lost: [{ emit: "lost" }] };
    const archetype = { senses: { sight: { range: 9, angle: 360 } }, on };
    const play = running(tree, { map, archetype, entities, ann: { at: [1.5, 4.5] } }).advance(1);
    play.patch("door", { enabled: true }).advance(10);
    expect(play.actions()[0]).toMatch(/failure$/);
    expect(play.emitted()).toEqual([expect.stringMatching(/^noticed 0/), expect.stringMatching(/^lost 1/)]);
    expect(play.agent().at[0]).toBeCloseTo(5.6, 0.5);
    expect(play.scene.path("ann", "pat").points).toBeNull();
    expect(play.patch("door", { enabled: false }).scene.path("ann", "pat").length).toBeCloseTo(2.9, 0.5);
  });

  test("dear ground is gone round, and ground that blocks walking is not crossed", () => {
    const pathWith = (kind) =>
      sceneOf({ map: mapOf(MARSH, { terrain: { "~": kind } }) }).scene.path([0.5, 2.5], [9.5, 2.5]);
    expect(pathWith({ cost: 1.05 }).length).toBeCloseTo(9, 1);
    expect(pathWith({ cost: 1.05 }).cost).toBeCloseTo(9.2, 1);
    expect(pathWith({ cost: 5 }).cost).toBeCloseTo(10.1, 0);
    expect(pathWith({ blocks: "walking" }).length).toBeGreaterThan(9.9);
  });

  test("a portal is taken where it is quicker, to another map too", () => {
    const entities = [
      { id: "hatch", at: [2.5, 0.5], portal: { to: "ladder", for: 2 } },
      { id: "ladder", map: "cellar", at: [0.5, 0.5] },
      { id: "cask", map: "cellar", at: [3.5, 0.5] },
    ];
    const maps = { inn: map, cellar: { rows: ["...."] } };
    const play = running([{ goTo: "cask", for: 1 }, { goTo: "hatch" }, { goTo: [4.5, 0.5] }], { maps, entities, ann });
    expect(play.advance(7).agent()).toMatchObject({ at: [3.5, 0.5], map: "cellar" });
    expect(play.advance(20).agent()).toMatchObject({ at: at(4.5, 0.5), map: "inn" });
  });

  test("seats and slots are exact, and a carried thing goes along", () => {
    const entities = [
      { id: "mug", at: [2.5, 1.5] },
      { id: "stool", at: [3.5, 5.5], seat: {} },
      { id: "anvil", at: [12.5, 0.5], slots: [{ at: [12.5, 1.5], do: act("hammer", 99) }] },
    ];
    const play = running([{ pickUp: "mug" }, { sit: "stool", for: 5 }, { useSlot: "anvil" }], { map, entities, ann });
    expect(play.advance(8).agent().at).toEqual(at(3.5, 5.5));
    expect([play.advance(20).agent().at, play.entity("mug").at]).toEqual([at(12.5, 1.5), at(12.5, 1.5)]);
  });

  test("marks are stood on, and follow their group", () => {
    const play = sceneOf({
      map,
      interrupts: { kinds: { Watch: {} } },
      reactions: [{ on: "Watch", steps: [{ goTo: "interrupt.target", play: "watch", for: 99 }] }],
      archetypes: { person: { speed: 2 } },
      entities: [{ id: "show", at: [3.5, 3.5], marks: [{ at: [3.5, 5.5] }] }],
      agents: [{ id: "ann", archetype: "person", ...ann }],
    });
    play.offer({ kind: "Watch", marks: "show" });
    expect(play.advance(5).agent()).toMatchObject({ at: at(3.5, 5.5) });
    play.patch("show", { at: [1.5, 3.5] });
    expect(play.advance(5).agent().at).toEqual(at(1.5, 5.5));
  });

  test("a spot asks whoever walks into it", () => {
    const play = running(
      { goTo: [1.5, 6.5] },
      {
        map,
        ann,
        interrupts: { kinds: { Look: {} } },
        reactions: [{ on: "Look", steps: [act("look")] }],
        entities: [{ id: "poster", at: [1.5, 5.5], size: [2, 2], interestSpot: { kind: "Look" } }],
      },
    );
    expect(play.advance(9).actions()[1]).toMatch(/^look 3/);
  });

  test("a crowd spreads out, on its own side of a wall", () => {
    const places = placesOf(crowd(10, [{ goTo: [7.5, 0.5] }]).advance(12));
    expect(closest(places)).toBeGreaterThan(0.599);
    for (const [x, y, ...rest] of places) expect([x > 7, y < 4, rest]).toEqual([true, true, height]);
  });

  test("customers stand in line", () => {
    const play = crowd(3, [{ waitForService: "desk" }], {
      interrupts: { kinds: { Serve: {} } },
      jobs: { clerk: { duties: [{ on: "Serve", steps: [act("serve", 99)] }] } },
      archetypes: { clerk: { job: "clerk" } },
      entities: [{ id: "desk", at: [4.5, 1.5], servicePoint: { kind: "Serve", radius: 1, line: 180 } }],
      agents: [{ id: "clerk", archetype: "clerk", at: [5.5, 1.5] }],
    }).advance(9);
    expect(play.entity("desk").queue.map((id) => play.agent(id).at)).toEqual([3.7, 2.95, 2.2].map((x) => at(x, 1.5)));
  });

  test.each(["chase", "follow"])("`%s` goes round a wall to someone who moves", (kind) => {
    const play = running({ [kind]: "pat", within: 1 }, { map, ann, entities: [player("pat", 7.5, 1.5)] }).advance(3);
    play.patch("pat", { at: [12.5, 5.5] }).advance(15);
    expect(distance(play.agent().at, at(12.5, 5.5))).toBeLessThan(1.01);
  });

  test("`flee` gets away through the doorway", () => {
    const entities = [player("wolf", 1.5, 1.5)];
    const play = running({ flee: "wolf", until: 9 }, { map, entities, ann: { at: [4.5, 2.5] } }).advance(20);
    expect(play.result).toMatch(/^success/);
    expect(distance(play.agent().at, at(1.5, 1.5))).toBeGreaterThan(8.99);
  });

  test("a plan walks to its target", () => {
    const play = sceneOf({
      map,
      needs: { hunger: { plans: true, level: 0.9 } },
      mappings: { eat: { target: { tag: "food" }, do: act("eat"), changes: [{ key: "needs.hunger", add: -0.9 }] } },
      archetypes: { person: { speed: 1, needs: ["hunger"] } },
      entities: [{ id: "pie", tags: ["food"], at: [8.5, 0.5] }],
      agents: [{ id: "ann", archetype: "person", at: [5.5, 0.5] }],
    }).advance(12);
    expect([play.actionNames().includes("eat"), distance(play.agent().at, at(8.5, 0.5)) < 1.6]).toEqual([true, true]);
  });

  test("a save made during a walk puts the walker where it was", () => {
    const play = running({ goTo: [1.5, 6.5] }, { map, ann }).advance(2);
    const body = play.scene.save();
    expect(play.advance(2).send("loadSave", { body }).agent().at).toEqual(at(1.5, 3.5));
  });
});
