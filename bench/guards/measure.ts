import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { mapValues } from "../../src/core/value.ts";
import { figure, medianTimes, type Row, times } from "../measure.ts";
import { withWorker } from "../workerd.ts";
import { GUARDS } from "./work.ts";

/** Two changes of situation for every guard. */
const TICKS = 100;
const LIBRARIES = ["townsfolk", "mistreevous", "behaviortree"];

/** For each library, a function that runs the next ticks and returns the counts of actions started. */
type Runners = Record<string, () => Promise<unknown>>;

async function compare(where: string, runners: Runners): Promise<Row> {
  const starts = new Map<string, unknown>();
  const rounds = mapValues(runners, (play, library) => async () => starts.set(library, await play()));
  const { townsfolk = 0, ...peers } = await medianTimes(rounds, 11, 3);
  for (const counts of starts.values())
    assert.deepEqual(counts, starts.get("townsfolk"), "the libraries did different work");
  const each = (ms: number) => figure((ms * 1e6) / (GUARDS * TICKS), "ns");
  return {
    work: `5,000 guards in ${where}, an agent-tick`,
    ours: each(townsfolk),
    against: Object.entries(peers)
      .map(([name, ms]) => `${name}, ${each(ms)}`)
      .join("; "),
    result: `${times(Math.min(...Object.values(peers)) / townsfolk)} faster`,
    target: "15 x",
  };
}

async function inNode(): Promise<Row[]> {
  const children = LIBRARIES.map((library) => ({
    library,
    child: fork(new URL("process.ts", import.meta.url), [library]),
  }));
  try {
    const sizes = await Promise.all(children.map(({ child }) => once(child, "message")));
    const [ours = "", ...others] = sizes.map(([bytes]) => figure(bytes / GUARDS / 1e3, "KB"));
    const runners = children.map(({ library, child }) => [
      library,
      () => child.send(TICKS) && once(child, "message").then(([starts]) => starts),
    ]);
    const against = others.map((size, i) => `${LIBRARIES[i + 1]}, ${size}`).join("; ");
    return [
      { work: "Memory for a guard", ours, against, result: "", target: "under 2 KB" },
      await compare("Node", Object.fromEntries(runners)),
    ];
  } finally {
    for (const { child } of children) child.kill();
  }
}

/** Starts a workerd for each library, recursively, so that all are running during the comparison. */
function inWorkerd([library, ...rest]: string[], runners: Runners = {}): Promise<Row> {
  if (library === undefined) return compare("workerd", runners);
  return withWorker(new URL("worker.ts", import.meta.url), (url) => {
    const play = async () => (await fetch(`${url}/${library}/${TICKS}`, { headers: { connection: "close" } })).json();
    return inWorkerd(rest, { ...runners, [library]: play });
  });
}

export const measureGuards = async (): Promise<Row[]> => [...(await inNode()), await inWorkerd(LIBRARIES)];
