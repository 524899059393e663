// A town of streets, each with ten buildings and 50 people: a shop, an inn, a workshop and seven homes. It comes in two
// forms, with the same people doing the same things.
import type { Point } from "../schemas/common.ts";
import { range } from "./measure.ts";
import { RULES } from "./town.ts";

const [WIDTH, HEIGHT] = [60, 28];
const ROOM = ["####.#####", ...range(6).map(() => "#........#"), "####.#####"];
const [SHOP, INN, WORKSHOP, FIRST_HOME] = [0, 1, 2, 3];

/** The top left cell of a building, within its street. */
const cornerOf = (building: number): Point => [1 + 12 * (building % 5), building < 5 ? 2 : 18];

function groundAt(x: number, y: number, hasPlaces: boolean): string {
  const [left, top] = cornerOf(Math.floor(x / 12) + (y < HEIGHT / 2 ? 0 : 5));
  const inside = ROOM[y - top]?.[x - left];
  const isBackWall = y === 2 || y === 25;
  if (inside) return hasPlaces || isBackWall ? "#" : inside;
  const isRoad = y === 13 || y === 14 || x === 0 || (x === left + 4 && y > 9 && y < 18);
  return hasPlaces && !isRoad ? "," : ".";
}

function street(n: number, columns: number, hasPlaces: boolean) {
  const outside = (x: number, y: number) => ({
    at: [(n % columns) * WIDTH + x + 0.5, Math.floor(n / columns) * HEIGHT + y + 0.5],
  });
  const inside = (building: number, x: number, y: number) => {
    const [left, top] = cornerOf(building);
    return hasPlaces ? { map: `room${n}_${building}`, at: [x + 0.5, y + 0.5] } : outside(left + x, top + y);
  };
  const thing = (tag: string, i: number, parts: object) => ({ id: `${tag}${n}_${i}`, tags: [tag], ...parts });
  const doors = range(hasPlaces ? 10 : 0).flatMap((i) => [
    thing("door", i, { ...outside(cornerOf(i)[0] + 4, i < 5 ? 10 : 17), portal: { to: `mat${n}_${i}` } }),
    thing("mat", i, inside(i, 4, i < 5 ? 7 : 0)),
  ]);
  const marks = range(4).map((i) => ({ ...outside(19 + i, 11), facing: 45 + 30 * i }));
  const servicePoint = { kind: "Serve", radius: 2, staff: [`keeper${n}`] };
  const seat = { mount: 1, dismount: 1 };
  return {
    entities: [
      ...doors,
      thing("shelf", 0, inside(SHOP, 2, 2)),
      thing("counter", 0, { ...inside(SHOP, 6, 3), servicePoint }),
      ...range(8).map((i) => thing("table", i, { ...inside(INN, 2 + 2 * (i % 4), 2 + 3 * (i >> 2)), seat })),
      thing("bench", 0, inside(WORKSHOP, 4, 3)),
      thing("well", 0, outside(47, 12)),
      thing("square", 0, outside(35, 15)),
      thing("stage", 0, { ...outside(20, 12), marks, interestSpot: { kind: "Watch", radius: 5, chance: 0.5 } }),
      ...range(7).map((i) => thing("bed", i, inside(FIRST_HOME + i, 4, 3))),
    ],
    agents: [
      { id: `keeper${n}`, archetype: "keeper", ...inside(SHOP, 3, 3) },
      ...range(7).map((i) => {
        const home = `bed${n}_${i}`;
        return { id: `worker${n}_${i}_`, archetype: "worker", count: 7, at: home, blackboard: { home } };
      }),
    ],
  };
}

/**
 * `people` is a multiple of 50. With `hasPlaces` each building is a map of its own, grass costs three times a road, and
 * everybody has a `radius`. Without, the rooms are walls on one plain map.
 */
export function streetTown(people: number, hasPlaces: boolean) {
  const count = people / 50;
  const columns = Math.ceil(Math.sqrt(count));
  const streets = range(count).map((n) => street(n, columns, hasPlaces));
  const rows = range(Math.ceil(count / columns) * HEIGHT).map((y) =>
    range(columns * WIDTH)
      .map((x) => groundAt(x % WIDTH, y % HEIGHT, hasPlaces))
      .join(""),
  );
  const rooms = range(count).flatMap((n) => range(10).map((i) => [`room${n}_${i}`, { rows: ROOM }]));
  const { worker } = RULES.jobs;
  const chat = { steps: [{ goTo: "nearest('square')", play: "chat", for: "10 + random() * 10" }] };
  const room = hasPlaces ? { radius: 0.3 } : {};
  return {
    ...RULES,
    ...(hasPlaces
      ? { maps: { town: { rows, terrain: { ",": { cost: 3 } } }, ...Object.fromEntries(rooms) } }
      : { map: { rows } }),
    jobs: { ...RULES.jobs, worker: { ...worker, duties: [...worker.duties.slice(0, -1), chat] } },
    archetypes: { keeper: { ...RULES.archetypes.keeper, ...room }, worker: { ...RULES.archetypes.worker, ...room } },
    entities: streets.flatMap(({ entities }) => entities),
    agents: streets.flatMap(({ agents }) => agents),
  };
}
