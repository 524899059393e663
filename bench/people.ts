import assert from "node:assert/strict";
import type { Command } from "../schemas/commands.ts";
import { Scene } from "../src/scene/scene.ts";
import { loadWorld } from "../src/world/load.ts";
import type { Ask } from "../workers/core/protocol.ts";
import { FastObject } from "./costs/fast-object.ts";
import { cpuTime, figure, heap, median, medianTimes, type Row, range, times } from "./measure.ts";
import { town } from "./town.ts";

const AGENTS = 50;
const BOND = "relations[signal.player].friendship";

const INN = {
  clock: { mode: "manual" },
  relations: { friendship: 0 },
  lines: { greet: [{ when: "relations[listener].friendship > 0", text: "{listener}!" }, { text: "Who are you?" }] },
  archetypes: {
    host: { on: { greeted: [{ say: "greet", to: "signal.player" }, { set: { [BOND]: `${BOND} + 1` } }] } },
  },
  agents: [{ id: "host", archetype: "host", count: AGENTS }],
};

/** Requests that are sent together share a commit. */
async function ask(object: FastObject, ...asks: Ask[]): Promise<string | undefined> {
  const asked = asks.map((each) => object.host.ask({ scene: "inn", ask: each }));
  await object.wait(0);
  const answers = await Promise.all(asked);
  return answers.map((answer) => (answer.ok ? answer.body : assert.fail(answer.detail))).at(-1) as string | undefined;
}

/** Each of these players comes, greets the same two agents as last time, and goes. */
async function visit(object: FastObject, players: number[]): Promise<void> {
  const send = (command: (id: string, n: number) => Command[]) =>
    ask(
      object,
      ...players.flatMap((n) =>
        command(String(n).padStart(36, "cafe-"), n).map((each): Ask => ({ type: "command", command: each })),
      ),
    );
  await send((entity) => [{ type: "putEntity", entity, body: { at: [0, 0], player: true } }]);
  await send((player, n) =>
    [n, n + 1].map((i) => ({
      type: "signal",
      agent: `host${1 + (i % AGENTS)}`,
      body: { name: "greeted", data: { player } },
    })),
  );
  await ask(object, { type: "advance", seconds: 0.1 });
  await send((entity) => [{ type: "removeEntity", entity }]);
}

async function innAfter(players: number): Promise<FastObject> {
  const object = new FastObject();
  const json = JSON.stringify(INN);
  await ask(object, { type: "putWorld", world: { json, source: json } });
  for (let from = 0; from < players; from += 200) {
    await visit(
      object,
      range(200).map((n) => from + n),
    );
    await object.wait(1_000);
  }
  return object;
}

async function wake(object: FastObject): Promise<void> {
  object.evict();
  await ask(object, { type: "read", read: { of: "scene" } });
}

/** What evicting the object frees, which leaves out its storage. */
async function heapOf(object: FastObject): Promise<number> {
  const freed: number[] = [];
  for (const n of range(7)) {
    await wake(object);
    await visit(object, [n]);
    heap();
    const awake = heap();
    object.evict();
    await object.wait(0);
    heap();
    freed.push(awake - heap());
  }
  return median(freed);
}

export async function measurePlayers(): Promise<Row[]> {
  const [few, many] = [await innAfter(1_000), await innAfter(100_000)];
  const bytes = { few: await heapOf(few), many: await heapOf(many) };
  const waking = await medianTimes({ few: () => wake(few), many: () => wake(many) }, 101, 20, cpuTime);
  let round = 0;
  const greet = (object: FastObject) => () => visit(object, [(round++ >> 1) % 1_000]);
  const greeting = await medianTimes({ few: greet(few), many: greet(many) }, 1_001, 200);
  const { events } = JSON.parse((await ask(many, { type: "read", read: { of: "events", limit: 2_000 } })) as string);
  assert.match(events.at(-1).text, /!$/, "the player was not remembered");
  const row = (work: string, of: typeof bytes, unit: string, scale = 1): Row => ({
    work,
    ours: figure(of.many * scale, unit),
    against: `after 1,000, ${figure(of.few * scale, unit)}`,
    result: times(of.many / of.few),
    target: "at most 1.2 x",
  });
  return [
    row("50 agents after 100,000 players, heap", bytes, "KB", 1e-3),
    row("Waking them", waking, "ms"),
    row("A player comes, greets two and goes", greeting, "ms"),
  ];
}

/** The town, whose workers see something at one visit to the well in ten, and tell two neighbours each time they go home. */
function gossiping(world: ReturnType<typeof town>) {
  const { worker } = world.jobs;
  const [hammer, draw, shop, chat] = worker.duties.map(({ steps }) => steps) as [
    object[],
    object[],
    object[],
    object[],
  ];
  const witness = { succeed: [{ chance: 0.1 }, { fact: "sighting", about: "self", to: "self" }] };
  const tell = { tell: range(2).map(() => "block + (1 + floor(random() * 49))") };
  const shun = { select: [{ when: "opinion(block + 1) < -30", play: "scowl", for: 10 }, chat] };
  const duties = [hammer, [...draw, witness], shop, [shun, tell]].map((steps) => ({ steps }));
  return {
    ...world,
    blackboard: { ...world.blackboard, block: "" },
    facts: { sighting: { opinion: -5, lasts: "days(1)" } },
    jobs: { ...world.jobs, worker: { ...worker, duties } },
    agents: world.agents.map((agent) => ({ ...agent, blackboard: { ...agent.blackboard, block: agent.id } })),
  };
}

export async function measureGossip(): Promise<Row[]> {
  const DAY = 1_440;
  const [quiet, talkative] = [town(200), gossiping(town(200))].map((world) =>
    Scene.create(loadWorld(world)).advance(3 * DAY),
  ) as [Scene, Scene];
  let learned = 0;
  talkative.listen(({ type }) => {
    if (type === "fact.learned") learned++;
  });
  quiet.listen(() => {});
  const took = await medianTimes(
    { quiet: () => quiet.advance(DAY), talkative: () => talkative.advance(DAY) },
    15,
    0,
    cpuTime,
  );
  assert.ok(learned > 15 * 1_000, "there was too little gossip");
  return [
    {
      work: `A day of a town of 200 that learns ${figure(learned / 15)} facts`,
      ours: figure(took.talkative, "ms"),
      against: `without gossip, ${figure(took.quiet, "ms")}`,
      result: times(took.talkative / took.quiet),
      target: "at most 1.5 x",
    },
  ];
}
