import { expect, test } from "vitest";
import { toggleWall } from "../../inspector/editor/draft-maps.ts";
import { drawnAgentsIn, drawnEntitiesIn, moveBody, placeMark } from "../../inspector/editor/map-edits.ts";
import { Camera } from "../../inspector/map/camera.ts";
import { hitAt } from "../../inspector/map/hit.ts";
import { sightCone } from "../../inspector/map/sight-cone.ts";
import { editData } from "../../inspector/text/edits.ts";

const cameraOf = () => Object.assign(new Camera(), { width: 800, height: 600 });

test("zooming keeps what is under the pointer there", () => {
  const camera = cameraOf();
  const place = camera.toWorld([100, 500]);
  camera.zoom(2, [100, 500]);
  expect([camera.scale, camera.toScreen(place)]).toEqual([64, [100, 500]]);
});

test("fitting shows every point, and an empty scene gets a usable view", () => {
  const camera = cameraOf();
  const points = [
    [-500, 3],
    [900, 40],
    [10, -200],
  ];
  camera.fit(points);
  expect(points.map((point) => camera.shows(point))).toEqual([true, true, true]);
  camera.fit([]);
  expect([camera.centre, camera.scale]).toEqual([[0, 0], 56]);
});

test("a click takes an agent before the mark under it, and the smaller of two areas", () => {
  const contents = {
    agents: [{ id: "ann", at: [1, 1] }],
    entities: [
      { id: "square", at: [0, 0], size: [20, 20], marks: [{ at: [1, 1] }, { at: [3, 1] }] },
      { id: "stall", at: [6, 6], size: [4, 4] },
    ],
  };
  const hits = [
    [1.1, 1],
    [3, 1],
    [7.5, 7.5],
    [-8, 8],
    [30, 0],
  ].map((place) => hitAt(contents, cameraOf(), place));
  expect(hits.map((hit) => hit && `${hit.type} ${hit.id}`)).toEqual([
    "agent ann",
    "mark square",
    "entity stall",
    "entity square",
    undefined,
  ]);
});

test("a sight cone ends at a wall, or at its range", () => {
  const floor = { left: -1, top: 0, rows: ["....#...."] };
  const reach = (facing, range) => sightCone(floor, [0.5, 0.5], facing, { range, angle: 0 })[1];
  expect([reach(0, 9), reach(0, 2), reach(180, 9)]).toEqual([
    [3, 0.5],
    [2.5, 0.5],
    [-1, 0.5],
  ]);
});

const world = {
  entities: [
    { id: "stage", at: { x: 2, y: 2 }, marks: ["seat", { at: [2, 4] }], slots: [{ at: [1, 2], do: [] }] },
    { id: "well" },
    { id: "lost", at: "nowhere" },
  ],
};
const after = (change) => change.edits.reduce(editData, world).entities[0];

test("a draft's entities are drawn where it or the map puts them", () => {
  const entities = drawnEntitiesIn(world, (id) => (id === "well" ? { id, at: [7, 7] } : undefined));
  expect(entities.map(({ id, at }) => [id, at])).toEqual([
    ["stage", [2, 2]],
    ["well", [7, 7]],
  ]);
});

test("a dragged entity takes its marks and slots along, and a dragged mark goes alone", () => {
  expect(after(moveBody(world, { id: "stage", at: [2, 2] }, [3, 5]))).toMatchObject({
    at: [3, 5],
    marks: ["seat", { at: [3, 7] }],
    slots: [{ at: [2, 5] }],
  });
  expect(after(moveBody(world, { id: "stage", at: [2, 4], mark: 0 }, [0, 0]))).toMatchObject({
    at: { x: 2, y: 2 },
    marks: ["seat", { at: [0, 0] }],
  });
});

test("a new mark faces its entity", () => {
  expect(after(placeMark(world, { id: "stage", at: [2, 2] }, [5, 2])).marks[2]).toEqual({ at: [5, 2], facing: 180 });
});

test("a draft's agents are drawn where they start, and are dragged to another start", () => {
  const declared = [
    { id: "folk", count: 9 },
    { id: "ann", at: "stage" },
  ];
  const peopled = { ...world, agents: declared };
  const agents = drawnAgentsIn(peopled, [{ id: "stage", at: [2, 2] }]);
  expect(agents.map(({ at }) => at.join())).toEqual(["0,0", "2,2"]);
  expect(moveBody(peopled, agents[1], [4, 1]).edits.reduce(editData, peopled).agents[1].at).toEqual([4, 1]);
});

test("a click builds a wall or knocks one down, and does nothing outside the map", () => {
  const floor = { keys: ["map", "rows"], rows: ["..#", "..."] };
  const rowAfter = (x, y) => toggleWall(floor, [x, y])?.edits[0].value;
  expect([rowAfter(2.5, 0.5), rowAfter(0.9, 1), rowAfter(-0.5, 0), rowAfter(0, 2)]).toEqual([
    "...",
    "#..",
    undefined,
    undefined,
  ]);
});

test("an entity beyond the limit on coordinates is left off a draft's map", () => {
  const entities = [
    { id: "near", at: [1, 0] },
    { id: "far", at: [3e16, 0] },
  ];
  expect(drawnEntitiesIn({ entities }, () => undefined).map(({ id }) => id)).toEqual(["near"]);
});
