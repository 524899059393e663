import assert from "node:assert/strict";
import type { Frame, Snapshot } from "../schemas/live.ts";
import { Mirror } from "../src/client/live/mirror.ts";
import { Motion } from "../src/client/live/motion.ts";
import { Scene } from "../src/scene/scene.ts";
import { loadWorld } from "../src/world/load.ts";
import { cpuTime, figure, medianTimes, type Row, range, retained, times } from "./measure.ts";
import { streetTown } from "./street-town.ts";

const DAY = 1_440;

export async function measureInteriors(): Promise<Row[]> {
  const [town] = await compareTowns(200, 11);
  return [{ ...town, target: "at most 2 x" }, ...(await compareTowns(2_000, 3))];
}

/** The time and the heap of a town with places and of the same town without, once both have lived two days. */
async function compareTowns(people: number, days: number): Promise<[Row, Row]> {
  const settled = (hasPlaces: boolean) =>
    retained(() => Scene.create(loadWorld(streetTown(people, hasPlaces))).advance(2 * DAY));
  const { kept: plain, bytes: plainBytes } = settled(false);
  const { kept: places, bytes } = settled(true);
  const works = { plain: () => plain.advance(DAY), places: () => places.advance(DAY) };
  const took = await medianTimes(works, days, 0, cpuTime);
  const made = (scene: Scene) =>
    scene.agents({ limit: people }).agents.reduce((sum, { blackboard }) => sum + Number(blackboard.made), 0);
  assert.ok(Math.abs(made(places) / made(plain) - 1) < 0.1, "the two towns did different work");
  const each = (ms: number) => figure((ms * 1e6) / (people * DAY * 10), "ns");
  const work = `A town of ${figure(people)} with \`radius\`, ${people / 5} interiors and roads`;
  return [
    {
      work: `${work}, an agent-tick`,
      ours: each(took.places),
      against: `on one plain map, ${each(took.plain)}`,
      result: times(took.places / took.plain),
      target: "",
    },
    {
      work: `${work}, heap`,
      ours: figure(bytes / 1e6, "MB"),
      against: `on one plain map, ${figure(plainBytes / 1e6, "MB")}`,
      result: times(bytes / plainBytes),
      target: "",
    },
  ];
}

const IN_VIEW = 500;
/** What a screen shows at 32 pixels to a tile. */
const [COLUMNS, ROWS] = [60, 34];
const FRAMES_A_TICK = 6;

/** A market square with a pillar every six tiles, which everybody crosses and crosses again. */
function market(radius: number | undefined) {
  const rows = range(ROWS).map((y) =>
    range(COLUMNS)
      .map((x) => (x % 6 === 3 && y % 6 === 3 ? "#" : "."))
      .join(""),
  );
  const browse = { goTo: [`random() * ${COLUMNS}`, `random() * ${ROWS}`], play: "browse", for: "random() * 10" };
  return {
    map: { rows },
    jobs: { browse: { duties: [{ steps: [browse] }] } },
    archetypes: { shopper: { job: "browse", radius } },
    agents: [{ id: "shopper", archetype: "shopper", count: IN_VIEW, at: [30.5, 17.5] }],
  };
}

/** The client's own mirror and motion, without the socket. `tick` is not timed, and `draw` is. */
function watcher(radius: number | undefined) {
  const scene = Scene.create(loadWorld(market(radius))).advance(60);
  const mirror = new Mirror();
  const motion = new Motion(mirror, async () => scene.map());
  const walkOf = (id: string) => scene.anchors(id).walk;
  let now = 0;
  function receive(message: object): void {
    const parsed: Snapshot | Frame = JSON.parse(JSON.stringify({ ...message, tick: scene.tick, running: true }));
    // Far from the real time, so that no frame is taken for part of the one before.
    now = 1e9 + scene.t * 1_000;
    mirror.apply(parsed);
    motion.follow(parsed, now);
  }
  const agents = scene.agents({ limit: IN_VIEW }).agents.map((view) => ({ ...view, walk: walkOf(view.id) }));
  receive({ type: "snapshot", scene: { clock: { speed: 1, tick: 0.1 } }, agents });
  return {
    tick() {
      scene.advance(0.1);
      const patch = [...mirror.agents.values()]
        .filter(({ id, walk }) => walk?.departed !== walkOf(id)?.departed)
        .map(({ id }) => ({ id, at: scene.agent(id).at, walk: walkOf(id) }));
      receive({ type: "frame", agents: { patch } });
    },
    draw() {
      let walkers = 0;
      for (let frame = 0; frame < FRAMES_A_TICK; frame++, now += 100 / FRAMES_A_TICK)
        for (const agent of mirror.agents.values()) walkers += Number(motion.positionOf(agent, now).moving);
      assert.ok(walkers > FRAMES_A_TICK * IN_VIEW * 0.6, "too few were walking");
    },
  };
}

export async function measurePassing(): Promise<Row[]> {
  const [passing, plain] = [watcher(0.3), watcher(undefined)];
  const took = await medianTimes(
    { tick: () => [passing.tick(), plain.tick()], passing: passing.draw, plain: plain.draw },
    101,
    30,
    cpuTime,
  );
  return [
    {
      work: `\`positionOf\` with passing, a frame of ${IN_VIEW} agents`,
      ours: figure(took.passing / FRAMES_A_TICK, "ms"),
      against: `without passing, ${figure(took.plain / FRAMES_A_TICK, "ms")}`,
      result: times(took.passing / took.plain),
      target: "under 2 ms",
    },
  ];
}
