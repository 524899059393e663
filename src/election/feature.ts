import { NONE } from "../core/value.ts";
import type { Feature } from "../model/feature.ts";
import { setElectionCalled } from "../model/signals.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Archetype } from "../model/world.ts";
import { packRun, unpackRun } from "../tree/run.ts";
import { type ElectionState, electionState } from "./state.ts";

/** Calls an election for each `electWhen` that has turned true. */
function readTriggers(ctx: TickContext): void {
  const state = electionState(ctx);
  for (const { path, hooks } of ctx.agent.archetype.triggers) {
    const holds = ctx.passes(hooks.electWhen);
    if (holds === state.triggered.includes(path)) continue;
    state.triggered = holds ? [...state.triggered, path] : state.triggered.filter((each) => each !== path);
    if (holds) setElectionCalled(ctx.state, true);
  }
}

const candidatesOf = ({ behaviours }: Archetype) => behaviours.map(({ path }) => path).join();

/** Which behaviour has control of each agent. */
export const ELECTIONS = {
  agent: {
    blank: { behaviour: null, triggered: NONE, bookmark: null, displaced: null, lastElection: null },
    create: null,
    checkpoint: {
      write(stored, { state }) {
        if (state.bookmark) stored.bookmark = packRun(state.bookmark);
        if (state.displaced) stored.displaced = packRun(state.displaced);
      },
      read(state, stored) {
        state.bookmark = unpackRun(stored.bookmark);
        state.displaced = unpackRun(stored.displaced);
      },
    },
    save: null,
    migrate({ behaviour, triggered, bookmark, displaced, lastElection }, { agent, archetype, run, tick }) {
      // The weights are in the order of the archetype's behaviours.
      const isStillReadable = lastElection && candidatesOf(agent.archetype) === candidatesOf(archetype);
      return {
        behaviour,
        triggered,
        bookmark: run(bookmark),
        displaced: run(displaced),
        lastElection: isStillReadable ? { ...lastElection, tick: tick(lastElection.tick) } : null,
      };
    },
    travel: null,
    frozen: null,
    view(view, { state }, { world }) {
      view.behaviour = world.behaviours.get(state.behaviour ?? "")?.name ?? null;
    },
  },
  scene: null,
  entity: null,
  systems: [],
  beforeElection: readTriggers,
} satisfies Feature<ElectionState>;
