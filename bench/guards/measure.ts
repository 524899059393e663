import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { mapValues } from "../../src/core/value.ts";
import { figure, type Row, race, times } from "../measure.ts";
import { withWorker } from "../workerd.ts";
import { GUARDS } from "./work.ts";

/** Two changes of situation for every guard. */
const TICKS = 100;
const LIBRARIES = ["townsfolk", "mistreevous", "behaviortree"];

/** For each library, what plays the next ticks and gives the starts so far. */
type Players = Record<string, () => Promise<unknown>>;

async function compare(where: string, players: Players): Promise<Row> {
  const starts = new Map<string, unknown>();
  const rounds = mapValues(players, (play, library) => async () => starts.set(library, await play()));
  const { townsfolk = 0, ...peers } = await race(rounds, 11, 3);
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
    const players = children.map(({ library, child }) => [
      library,
      () => child.send(TICKS) && once(child, "message").then(([starts]) => starts),
    ]);
    const against = others.map((size, i) => `${LIBRARIES[i + 1]}, ${size}`).join("; ");
    return [
      { work: "Memory for a guard", ours, against, result: "", target: "under 2 KB" },
      await compare("Node", Object.fromEntries(players)),
    ];
  } finally {
    for (const { child } of children) child.kill();
  }
}

/** Starts a workerd for each library, one inside another's lifetime. */
function inWorkerd([library, ...rest]: string[], players: Players = {}): Promise<Row> {
  if (library === undefined) return compare("workerd", players);
  return withWorker(new URL("worker.ts", import.meta.url), (url) => {
    const play = async () => (await fetch(`${url}/${library}/${TICKS}`, { headers: { connection: "close" } })).json();
    return inWorkerd(rest, { ...players, [library]: play });
  });
}

export const measureGuards = async (): Promise<Row[]> => [...(await inNode()), await inWorkerd(LIBRARIES)];
