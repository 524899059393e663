import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import type { EventPage } from "../../schemas/events.ts";
import { mapValues } from "../../src/core/value.ts";
import { figure, medianTimes, type Row, times } from "../measure.ts";
import { SCENE, withScene } from "../sockets/server.ts";
import { withWorker } from "../workerd.ts";
import type { Contender } from "./squads.ts";
import { guardsWorld } from "./townsfolk.ts";
import { GUARDS, type Squad, sharedSituation, TICK, TICKS_BETWEEN_CHANGES } from "./work.ts";

/** Three changes of situation for every guard. */
const TICKS = 3 * TICKS_BETWEEN_CHANGES;
const CONTENDERS = ["townsfolk", "withViews", "mistreevous", "behaviortree", "stateMachine"] as const;

/** Runs the next ticks, and returns the counts of actions started. */
type Runner = () => Promise<Squad["starts"]>;
type Runners = Record<(typeof CONTENDERS)[number], Runner>;

const each = (ms: number) => figure((ms * 1e6) / (GUARDS * TICKS), "ns");

async function compare(where: string, runners: Runners): Promise<Row[]> {
  const starts = new Map<string, unknown>();
  const rounds = mapValues(runners, (play, name) => async () => starts.set(name, await play()));
  const took = await medianTimes(rounds as Record<keyof Runners, () => unknown>, 7, 2);
  for (const counts of starts.values())
    assert.deepEqual(counts, starts.get("townsfolk"), "the libraries did different work");
  const against = `behaviortree, ${each(took.behaviortree)}; mistreevous, ${each(took.mistreevous)}`;
  const row = (work: string, ms: number, target = ""): Row => {
    const result = `${times(Math.min(took.behaviortree, took.mistreevous) / ms)} faster`;
    return { work, ours: each(ms), against, result, target };
  };
  return [
    row(`5,000 guards in ${where}, an agent-tick`, took.townsfolk, "25 x"),
    row("The same, with a view for each command", took.withViews),
    row("The same guards as a state machine in code", took.stateMachine),
  ];
}

async function inNode(): Promise<Row[]> {
  const children = CONTENDERS.map((name) => ({ name, child: fork(new URL("process.ts", import.meta.url), [name]) }));
  try {
    const sizes = await Promise.all(children.map(({ child }) => once(child, "message")));
    const sizeOf = (name: keyof Runners) => figure(sizes[CONTENDERS.indexOf(name)]?.[0] / GUARDS / 1e3, "KB");
    const runners = children.map(({ name, child }) => [
      name,
      () => child.send(TICKS) && once(child, "message").then(([starts]) => starts),
    ]);
    const against = `mistreevous, ${sizeOf("mistreevous")}; behaviortree, ${sizeOf("behaviortree")}`;
    return [
      { work: "Memory for a guard", ours: sizeOf("townsfolk"), against, result: "", target: "under 2 KB" },
      ...(await compare("Node", Object.fromEntries(runners))),
    ];
  } finally {
    for (const { child } of children) child.kill();
  }
}

const withRunner = <T>(name: Contender, use: (play: Runner) => Promise<T>) =>
  withWorker(new URL("worker.ts", import.meta.url), (url) =>
    use(async () => (await fetch(`${url}/${name}/${TICKS}`, { headers: { connection: "close" } })).json() as never),
  );

/** Starts a workerd for each contender, recursively, so that all are running during the comparison. */
const inWorkerd = ([name, ...rest]: readonly Contender[], runners = {}): Promise<Row[]> =>
  name === undefined
    ? compare("workerd", runners as Runners)
    : withRunner(name, (play) => inWorkerd(rest, { ...runners, [name]: play }));

/** The whole host: HTTP, the journal and checkpoints. One `PATCH` changes the situation of every guard. */
function throughTheHost(): Promise<Row> {
  const world = { ...guardsWorld("shared.situation"), clock: { mode: "manual" } };
  return withScene(world, (server) =>
    withRunner("mistreevousShared", async (play) => {
      let [changes, starts] = [0, 0];
      async function townsfolk() {
        for (let tick = 0; tick < TICKS; tick += TICKS_BETWEEN_CHANGES) {
          await server.call("PATCH", SCENE, { shared: { situation: sharedSituation(++changes) } });
          const seconds = TICKS_BETWEEN_CHANGES * TICK;
          await server.call("POST", `${SCENE}/advance`, { seconds });
        }
      }
      async function mistreevous() {
        starts = Object.values(await play()).reduce((sum, count) => sum + count);
      }
      const took = await medianTimes({ townsfolk, mistreevous }, 7, 2);
      const { next: events } = await server.call<EventPage>("GET", `${SCENE}/events?after=${Number.MAX_SAFE_INTEGER}`);
      // Each guard has a spawning, an activation, and one action that has yet to end.
      assert.equal(events, 2 * starts + GUARDS, "the libraries did different work");
      return {
        work: "Guards with one `shared` situation, through `advance`",
        ours: each(took.townsfolk),
        against: `mistreevous, ${each(took.mistreevous)}`,
        result: `${times(took.mistreevous / took.townsfolk)} faster`,
        target: "20 x",
      };
    }),
  );
}

export const measureGuards = async (): Promise<Row[]> => [...(await inNode()), ...(await inWorkerd(CONTENDERS))];

export const measureSharedGuards = async (): Promise<Row[]> => [await throughTheHost()];
