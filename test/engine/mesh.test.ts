import { describe, expect, test } from "vitest";
import { bakeWorld } from "../../src/bake/bake-world.ts";
import { distance } from "../../src/core/geometry.ts";
import { createScene } from "../../src/index.ts";
import { loadWorld } from "../../src/world/load.ts";
import stored from "../fixtures/baked-level-1.json";
import { box, floor, house, level } from "../space/levels.ts";
import { act, jobOf, refusalOf, running, sceneOf, withAnn, worldRunning } from "./scene-of.ts";

const baked = (mesh, more = {}) => bakeWorld({ map: { mesh, ...more } }).map;
const map = baked(house());
const UPSTAIRS = [2, 2, 3];

describe("storeys", () => {
  test("the way overhead is by the stairs, with the feet on them", () => {
    const play = running({ goTo: UPSTAIRS }, { map, ann: { at: [2, 2] } });
    for (let i = 0; i < 30; i++) {
      const [x, y, z] = play.advance(1).agent().at;
      if (x > 8.5 && x < 13 && y < 2) expect(Math.abs(z - (13.25 - x) * 0.6)).toBeLessThan(0.35);
    }
    expect([play.agent().at, play.result]).toEqual([UPSTAIRS, expect.stringMatching(/^success 2[2-5]/)]);
  });

  test.each([
    [[2, 2], 0],
    [[2, 2, 1], 0],
    [[2, 2, 2], 3],
    [[2, 2, 6], 3],
    [[15, 5, 3], 0],
  ])("%j snaps to the height %i", (at, height) => {
    const play = sceneOf(withAnn({ map, ann: { at }, entities: [{ id: "lamp", at }] }));
    play.put("pat", { at: [18, 8], player: true }).patch("pat", { at });
    for (const view of [play.agent(), play.entity("lamp"), play.entity("pat")])
      expect(view.at).toEqual([at[0], at[1], height]);
  });

  test("with no height, a place on a named map is on its lowest floor, and a mark is on its group's", () => {
    const maps = { mine: baked(level(floor([0, 0, 6, 6], 0), floor([0, 0, 6, 6], -4))) };
    const entities = [
      { id: "cart", at: [2, 2] },
      { id: "show", at: [2, 2, 0], marks: [{ at: [3, 3] }] },
    ];
    const play = sceneOf({ maps, entities });
    expect([play.entity("cart").at, play.entity("show").marks[0].at]).toEqual([
      [2, 2, -4],
      [3, 3, 0],
    ]);
  });

  test("an agent beside the level is put on it", () => {
    expect(sceneOf(withAnn({ map, ann: { at: [22, 5] } })).agent().at).toEqual([expect.closeTo(19.6, 0.5), 5, 0]);
  });

  test("a floor blocks sight and not sound, and distances take the height in", () => {
    const on = { noticed: [{ emit: "noticed", data: { id: "signal.id", sense: "signal.sense" } }] };
    const archetype = { senses: { sight: { range: 4, angle: 360 }, hearing: { range: 4 } }, on };
    const play = running(
      { set: { gap: "distance([6, 2, 0])" } },
      { map, archetype, blackboard: { gap: 0 }, ann: { at: UPSTAIRS } },
    );
    play.put("below", { at: [3, 2, 0], player: true }).put("beside", { at: [4, 2, 3], player: true });
    play.put("far", { at: [5, 2, 0], player: true });
    for (const [source, x] of [
      ["below", 3],
      ["far", 5],
    ])
      play.send("noise", { body: { at: [x, 2, 0], source } });
    const percepts = play
      .advance(0.5)
      .events("emitted")
      .flatMap(({ data: { id, sense } }) => (id ? `${id} ${sense}` : []));
    expect([percepts.sort(), play.keys().gap]).toEqual([["below hearing", "beside sight"], 5]);
  });

  test("someone who comes up the stairs is seen on the way", () => {
    const play = running(
      { goTo: [6, 1, 3] },
      {
        map,
        ann: { at: [15, 1] },
        archetypes: { guard: { senses: { sight: { range: 5, angle: 360 } }, on: { noticed: [{ emit: "halt" }] } } },
        agents: [{ id: "guard", archetype: "guard", at: [7, 3, 3] }],
      },
    );
    expect(play.advance(12).emitted("guard")).toEqual([expect.stringMatching(/^halt 4/)]);
  });

  test("a door, a spot and a bystander each keep to their own storey", () => {
    const play = running(
      { goTo: [2, 2, 0] },
      {
        map,
        ann: { at: [6, 2, 0] },
        archetype: { radius: 0.3 },
        agents: [{ id: "bo", archetype: "idler", at: UPSTAIRS }],
        archetypes: { idler: { radius: 0.3 } },
        interrupts: { kinds: { Look: {} } },
        reactions: [{ on: "Look", steps: [act("look")] }],
        entities: [{ id: "door", at: [4, 2, 3], size: [1, 4], blocks: true, interestSpot: { kind: "Look" } }],
      },
    ).advance(5);
    expect([play.result, play.agent().at]).toEqual(["success 4", [2, 2, 0]]);
    expect(play.scene.path([6, 2, 3], UPSTAIRS).points).toBeNull();
  });

  test("a ladder is a portal on one map", () => {
    const entities = [
      { id: "foot", at: [2, 5, 0], portal: { to: "top", for: 2 } },
      { id: "top", at: [2, 3, 3] },
    ];
    expect(running({ goTo: UPSTAIRS }, { map, entities, ann: { at: [2, 6] } }).advance(5).result).toBe("success 4");
  });

  test("a chaser does not stop under its quarry", () => {
    const entities = [{ id: "pat", at: UPSTAIRS, player: true }];
    const play = running({ chase: "pat", within: 4 }, { map, entities, ann: { at: [3, 2, 0] } }).advance(30);
    expect(play.agent().at[2]).toBe(3);
  });

  test("walkers are drawn round those on their own storey only, at their height", () => {
    const widestOf = (height) => {
      const agents = [{ id: "post", archetype: "idler", at: [4, 2, height] }];
      const world = { map, agents, archetypes: { idler: { radius: 0.3 } }, archetype: { radius: 0.3 } };
      const scene = createScene(worldRunning({ goTo: [7, 2, 3] }, { ...world, ann: { at: [1, 2, 3] } }));
      const drawn = Array.from({ length: 60 }, () => scene.advance(0.1).positionOf("ann"));
      expect(new Set(drawn.map(({ z }) => z))).toEqual(new Set([3]));
      return Math.max(...drawn.map(({ y }) => Math.abs(y - 2)));
    };
    expect([widestOf(0), widestOf(3)]).toEqual([0, expect.closeTo(0.6, 0.5)]);
  });

  test("a step aside never leaves a narrow bridge", () => {
    const walker = (id, from, to) => ({ id, archetype: "person", at: [from, 0.55], blackboard: { to: [to, 0.55] } });
    const scene = createScene({
      map: { mesh: level(floor([0, 0, 10, 1.1])) },
      blackboard: { to: null },
      jobs: { work: jobOf({ goTo: "to", for: 99 }) },
      archetypes: { person: { job: "work", speed: 1, radius: 0.5 } },
      agents: [walker("a", 1, 9), walker("b", 9, 1)],
    });
    const ys = Array.from({ length: 80 }, () => scene.advance(0.1).positionOf("a").y);
    expect(Math.max(...ys.map((y) => Math.abs(y - 0.55)))).toBeCloseTo(0.27, 0.7);
  });
});

describe("a live update", () => {
  const world = (map) =>
    worldRunning({ goTo: [6.5, 8.5] }, { map, ann: { at: [1.5, 8.5] }, entities: [{ id: "bed", at: [6, 2] }] });
  const grid = { rows: Array(10).fill(".".repeat(20)) };
  const raised = baked(level(floor([0, 0, 20, 10], 2)));

  test.each([
    ["a higher floor", map, raised, [2]],
    ["a mesh for a grid", grid, raised, [2]],
    ["a grid for a mesh", raised, grid, []],
  ])("to %s takes everyone along, and a walk goes on", (_, before, after, height) => {
    const play = sceneOf(world(before))
      .advance(2)
      .put("pat", { at: [9, 9], player: true });
    play.send("updateWorld", { body: world(after) });
    expect([play.agent().at, play.entity("bed").at, play.entity("pat").at]).toEqual(
      [
        [3.5, 8.5],
        [6, 2],
        [9, 9],
      ].map((at) => [...at, ...height]),
    );
    expect(play.advance(5).agent().at).toEqual([6.5, 8.5, ...height]);
  });

  test("in process is baked first, from typed arrays too", () => {
    const { positions, indices } = level(floor([0, 0, 20, 10], 2));
    const mesh = { positions: Float32Array.from(positions), indices: Uint16Array.from(indices) };
    const scene = createScene(world(grid));
    scene.apply({ type: "updateWorld", body: world({ mesh }) });
    expect(scene.agent("ann").at).toEqual([1.5, 8.5, 2]);
  });
});

describe("baking", () => {
  const arch = level(
    floor([0, 0, 10, 4]),
    box([4, 0, 5, 1.4], 0, 3),
    box([4, 2.6, 5, 4], 0, 3),
    box([4, 0, 5, 4], 2, 3),
  );
  const step = level(floor([0, 0, 5, 4]), box([5, 0, 10, 4], 0, 0.3));
  const ramp = level(floor([0, 0, 4, 4]), floor([4, 0, 6, 4], 0, 1.5), floor([6, 0, 10, 4], 1.5));

  test.each([
    [{ radius: 0.7 }, arch],
    [{ height: 2.2 }, arch],
    [{ climb: 0.2 }, step],
    [{ slope: 30 }, ramp],
  ])("a person gets through where a walker with %j does not", (walker, mesh) => {
    const pathOf = (more) => createScene({ map: { mesh, ...more } }).path([1, 2], [9, 2]).points;
    expect([pathOf({}), pathOf({ walker })]).toEqual([expect.any(Array), null]);
  });

  test("nobody stands on a table or inside a crate", () => {
    const scene = createScene({
      map: { mesh: level(floor([0, 0, 12, 8]), box([2, 2, 4, 4], 0, 0.8), box([7, 2, 10, 5], 0, 3)) },
    });
    for (const to of [
      [3, 3, 0.8],
      [8.5, 3.5, 0],
    ]) {
      const end = scene.path([1, 7], to).points.at(-1);
      expect([end[2], distance(end, [to[0], to[1], 0]) > 1]).toEqual([0, true]);
    }
  });

  const scaled = ({ positions, indices }, by) => ({ positions: positions.map((n) => n * by), indices });
  const yard = level(floor([0, 0, 9, 9], 0, 0, "lawn"));

  test.each([
    ["in centimetres", { mesh: scaled(house(), 100) }, /^map.mesh: .*2000 by 1000 m.*centimetres/],
    ["one room in centimetres", { mesh: scaled(level(box([0, 0, 4, 4], 0, 2.5)), 100) }, /centimetres/],
    ["tiny", { mesh: scaled(house(), 0.01) }, /nothing in the level is walkable: it measures 0.2 by 0.1 m/],
    ["upside down", { mesh: { ...yard, indices: yard.indices.toReversed() } }, /walkable: its floors face downwards/],
    ["with Z up", { mesh: { positions: [0, 0, 0, 9, 0, 0, 0, 9, 0] } }, /walkable: every face is steeper.*Y up/],
    ["all forbidden", { mesh: yard, terrain: { lawn: { blocks: "walking" } } }, /`terrain` blocks its floors/],
    ["empty", { mesh: { positions: [], indices: [] } }, /no triangles/],
    [
      "too detailed",
      { mesh: { positions: yard.positions, indices: new Uint8Array(3_000_003) } },
      /limit is 1000000 triangles/,
    ],
    ["short of a vertex", { mesh: { ...yard, indices: [0, 1, 9] } }, /^map.mesh.indices\[2\]: there is no vertex 9/],
    ["not a number", { mesh: { ...yard, positions: yard.positions.with(4, Number.NaN) } }, /^map.mesh.positions\[4\]/],
    ["a file", { mesh: "level.glb" }, /only the command line reads/],
    ["a number", { mesh: 3 }, /^map.mesh: expected/],
    ["also rows", { mesh: yard, rows: ["."] }, /^map.rows: /],
    ["of another format", { mesh: { ...map.mesh, format: 2 } }, /another release/],
    ["damaged", { mesh: { ...map.mesh, corners: "AA" } }, /damaged/],
    ["baked for another walker", { ...map, walker: { radius: 1 } }, /has changed since the level was baked/],
  ])("a level that is %s is refused with the cause", (_, map, message) => {
    const [{ path, message: said }] = refusalOf(() => createScene({ map })).errors;
    expect(`${path}: ${said}`).toMatch(message);
  });

  test("a level of format 1 still opens", () => {
    const { points, length, cost } = createScene(stored).path([1, 1], [8, 1]);
    expect([points.at(-1), length, cost / length]).toEqual([[8, 1, 1], expect.closeTo(10.4, 0), expect.closeTo(2)]);
  });

  test("the engine itself takes only a baked level", () => {
    expect(refusalOf(() => loadWorld({ map: { mesh: yard } })).message).toMatch(/has not been baked/);
  });
});

describe("a place", () => {
  test("that is far from any surface is warned of, with the cause", () => {
    const entities = [{ id: "kite", at: [2, 0, 9] }];
    const { warnings } = loadWorld(worldRunning({ goTo: [90, 2] }, { map, entities, ann: { at: [2, 2, 40] } }));
    expect(warnings.map(({ message }) => message)).toEqual([
      '"ann" cannot walk: [2,2,40] is over 5 m from any walkable surface; move it onto the level',
      expect.stringMatching(/no way from "ann" to \[90,2\]: .* over 5 m from any walkable surface/),
      expect.stringMatching(/^nobody can walk to "kite".*the height comes last, so try \[2,9,0\]/),
    ]);
  });

  test("that is far from any surface is refused for an agent", () => {
    const { errors } = sceneOf(withAnn({ map })).refusal("patchAgent", { agent: "ann", body: { at: [2, 2, 40] } });
    expect(errors).toEqual([{ path: "at", message: expect.stringContaining("from any walkable surface") }]);
  });

  test("loses its height, or gains one, when a traveller takes it to another scene", () => {
    const journey = (from, to) => {
      const world = { ...from, entities: [{ id: "mug", at: [2, 2] }], ann: { at: [2, 2] } };
      const here = running({ pickUp: "mug" }, world).advance(1);
      const { traveller } = here.answer("travel", { agent: "ann", body: { to: "there" } });
      const there = sceneOf({ ...to, archetypes: { person: {} } }).send("arrive", { body: { traveller } });
      return [there.agent().at, there.entity("mug").at];
    };
    expect(journey({ map }, {})).toEqual(Array(2).fill([2, 2]));
    expect(journey({}, { map })).toEqual(Array(2).fill([2, 2, 0]));
  });

  test("has no height in a flat world", () => {
    const world = worldRunning({ goTo: UPSTAIRS }, { ann: { at: UPSTAIRS }, entities: [{ id: "bed", at: UPSTAIRS }] });
    const { errors } = refusalOf(() => loadWorld(world));
    expect(errors.map(({ message }) => message)).toEqual(Array(3).fill(expect.stringContaining("`mesh`")));
    const play = sceneOf(withAnn({ entities: [{ id: "bed", at: [1, 1] }] }));
    expect(play.refusal("patchEntity", { entity: "bed", body: { at: UPSTAIRS } }).message).toContain("`mesh`");
  });
});
