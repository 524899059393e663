import { isEmpty, mapValues, NOTHING, own } from "../core/value.ts";
import type { Feature } from "../model/feature.ts";
import type { Migration } from "../model/migration.ts";
import { SOCKET_COMMANDS } from "./commands.ts";
import { checkerAt } from "./compile/checker.ts";
import { FUNCTIONS } from "./functions.ts";
import { COMPOSITE_NODES } from "./nodes/composites.ts";
import { DECORATOR_NODES } from "./nodes/decorators.ts";
import { INSTANT_NODES } from "./nodes/instant.ts";
import { MESSAGE_NODES } from "./nodes/messages.ts";
import { SOCKET_NODES } from "./nodes/sockets.ts";
import { packRun, unpackRun } from "./run.ts";
import { checkSockets, HIDDEN, USING } from "./sockets.ts";
import type { TreeState } from "./state.ts";

/** What a running node plugged in for its own use ends with that node, and so is not saved. */
const isSaved = (socket: string) => socket !== USING && !socket.startsWith(HIDDEN);

export function migrateCooling(cooling: TreeState["cooling"], { cooldownId, tick }: Migration): TreeState["cooling"] {
  const entries = Object.entries(cooling).map(([id, until]) => [cooldownId(id), tick(until)]);
  return Object.fromEntries(entries.filter(([id]) => id !== undefined));
}

/** Behaviour trees: the step that is running, sockets, and the cooldowns of nodes. */
export const TREES = {
  agent: {
    blank: { run: null, sockets: NOTHING, cooling: NOTHING, resuming: NOTHING, lastAbort: null },
    create(state, seed, archetype) {
      state.sockets = isEmpty(seed.sockets) ? archetype.sockets : { ...archetype.sockets, ...seed.sockets };
    },
    checkpoint: {
      write(stored, { state, archetype }) {
        stored.run = packRun(state.run);
        stored.sockets = state.sockets === archetype.sockets ? undefined : state.sockets;
      },
      read(state, stored, archetype) {
        state.run = unpackRun(stored.run);
        if (!stored.sockets) state.sockets = archetype.sockets;
      },
    },
    save: {
      write(saved, { state }) {
        const sockets = Object.entries(state.sockets).filter(([name]) => isSaved(name));
        saved.sockets = Object.fromEntries(sockets.map(([name, { node, params }]) => [name, { node, params }]));
      },
      read(state, saved, { seed }) {
        if (saved.sockets) state.sockets = seed.sockets;
      },
    },
    migrate(old, migration) {
      return {
        run: migration.run(old.run),
        sockets: migration.sockets,
        cooling: migrateCooling(old.cooling, migration),
        resuming: old.resuming,
        lastAbort: old.lastAbort,
      };
    },
    // What an archetype plugs in is for the destination's world to say, so only the agent's own changes travel.
    travel: {
      write(traveller, agent, stage) {
        const { state, archetype } = agent;
        const isOwn = (name: string) => own(archetype.sockets, name)?.key !== state.sockets[name]?.key;
        const saved = Object.entries(traveller.agent.sockets ?? {});
        traveller.agent.sockets = Object.fromEntries(saved.filter(([name]) => isOwn(name)));
        traveller.emptied = Object.keys(archetype.sockets).filter((name) => !own(state.sockets, name));
        const now = agent.ownTick(stage.state.tick);
        traveller.cooling = mapValues(state.cooling, (until) => stage.world.clock.secondsIn(Math.max(0, until - now)));
      },
      read(state, { agent, emptied, cooling }, { world, state: scene }) {
        const usual = Object.entries(world.archetypes.get(agent.archetype)?.sockets ?? {});
        state.sockets = { ...Object.fromEntries(usual.filter(([name]) => !emptied.includes(name))), ...state.sockets };
        state.cooling = mapValues(cooling, (seconds) => scene.tick + world.clock.ticksIn(seconds));
      },
    },
    frozen: null,
    view(view, { state }) {
      view.sockets = Object.keys(state.sockets).filter((name) => !name.startsWith(HIDDEN));
    },
  },
  scene: null,
  entity: null,
  systems: [],
  compile: () => ({
    forArchetype: ({ sockets }, site) => ({
      sockets: checkSockets(checkerAt(site), sockets, site.params, site.at("sockets").path),
    }),
  }),
  nodes: { ...COMPOSITE_NODES, ...DECORATOR_NODES, ...INSTANT_NODES, ...MESSAGE_NODES, ...SOCKET_NODES },
  functions: FUNCTIONS,
  commands: SOCKET_COMMANDS,
} satisfies Feature<TreeState>;
