import assert from "node:assert/strict";
import { figure, type Row, race, retained, times } from "../measure.ts";
import { withWorker } from "../workerd.ts";
import { type Library, player } from "./squads.ts";
import { GUARDS } from "./work.ts";

/** Two changes of situation for every guard. */
const TICKS = 100;

async function compare(where: string, play: (library: Library) => unknown): Promise<Row> {
  const starts = new Map<Library, unknown>();
  const round = (library: Library) => async () => starts.set(library, await play(library));
  const { townsfolk, ...peers } = await race(
    { townsfolk: round("townsfolk"), mistreevous: round("mistreevous"), behaviortree: round("behaviortree") },
    7,
    3,
  );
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

export async function measureGuards(): Promise<Row[]> {
  const started = (library: Library) => () => {
    const play = player(library);
    play(TICKS);
    return play;
  };
  // The first of each also loads and compiles code, which is no guard's.
  for (const library of ["townsfolk", "mistreevous"] as const) started(library)();
  const squads = {
    townsfolk: retained(started("townsfolk")),
    mistreevous: retained(started("mistreevous")),
    behaviortree: retained(started("behaviortree")),
  };
  const size = (library: Library) => figure(squads[library].bytes / GUARDS / 1e3, "KB");
  return [
    await compare("Node", (library) => squads[library].kept(TICKS)),
    await withWorker(new URL("worker.ts", import.meta.url), (url) =>
      compare("workerd", async (library) =>
        (await fetch(`${url}/${library}/${TICKS}`, { headers: { connection: "close" } })).json(),
      ),
    ),
    {
      work: "Memory for a guard",
      ours: size("townsfolk"),
      against: `mistreevous, ${size("mistreevous")}; behaviortree, ${size("behaviortree")}`,
      result: "",
      target: "under 2 KB",
    },
  ];
}
