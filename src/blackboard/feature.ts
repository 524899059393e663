import type { Json, JsonObject } from "../../schemas/common.ts";
import { pathTo } from "../core/problems.ts";
import { threeWay } from "../core/three-way.ts";
import { byName, equal, isEmpty, NOTHING, own } from "../core/value.ts";
import { checkValues } from "../model/blackboard.ts";
import type { Agent } from "../model/body.ts";
import type { Feature } from "../model/feature.ts";
import type { World } from "../model/world.ts";
import { BLACKBOARD_NODES } from "./nodes.ts";

interface BlackboardState {
  /** By slot, as `World.keys` numbers them. */
  keys: Json[];
  /** The starting values that are the agent's own rather than its archetype's. */
  starting: JsonObject;
}

interface SharedState {
  /** By slot, as `World.shared` numbers them. */
  shared: Json[];
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<BlackboardState> {}
  interface SceneState extends Readonly<SharedState> {}
}

/** Values by slot: those that are `given`, and the defaults for the rest. */
const bySlot = (slots: ReadonlyMap<string, number>, given: JsonObject, defaults: JsonObject): Json[] =>
  [...slots.keys()].map((key) => (own(given, key) === undefined ? defaults : given)[key] as Json);

const sharedSlots = ({ shared, definition }: World, given: JsonObject) => bySlot(shared, given, definition.shared);

/** The keys that differ from the archetype's, by slot. */
function changedKeys({ state, archetype }: Agent): Record<number, Json> | undefined {
  let changed: Record<number, Json> | undefined;
  for (let slot = 0; slot < state.keys.length; slot++) {
    if (equal(state.keys[slot], archetype.keys[slot])) continue;
    changed ??= {};
    changed[slot] = state.keys[slot] as Json;
  }
  return changed;
}

/** Each agent's keys, and the scene's `shared` ones. */
export const BLACKBOARDS = {
  agent: {
    blank: { keys: [], starting: NOTHING },
    create(state, { blackboard }, archetype, { world }) {
      state.keys = [...archetype.keys];
      if (isEmpty(blackboard)) return;
      for (const key of Object.keys(blackboard)) state.keys[world.keys.get(key) as number] = blackboard[key] as Json;
      state.starting = blackboard;
    },
    checkpoint: {
      write(stored, agent) {
        stored.keys = changedKeys(agent);
      },
      read(state, stored, archetype) {
        const changed = stored.keys as Record<number, Json> | undefined;
        state.keys = archetype.keys.slice();
        for (let slot = 0; changed && slot < state.keys.length; slot++)
          if (changed[slot] !== undefined) state.keys[slot] = changed[slot] as Json;
      },
    },
    save: {
      write(saved, { state }, { world }) {
        saved.blackboard = byName(world.keys, state.keys);
        saved.starting = state.starting;
      },
      check: ({ starting }, { definition, problems }, path) =>
        checkValues(starting, pathTo(path, "starting"), problems, definition.blackboard),
      read(state, { blackboard, starting }, { stage: { world } }) {
        for (const [key, value] of Object.entries(starting)) {
          if (!Object.hasOwn(blackboard, key)) state.keys[world.keys.get(key) as number] = value;
        }
        state.starting = starting;
      },
    },
    migrate(old, { before, after, archetype, seed, renames }) {
      const listed = Object.entries(seed?.blackboard ?? renames.keys.record(old.starting));
      const starting = Object.fromEntries(listed.filter(([key]) => after.keys.has(key)));
      const values = renames.keys.record(byName(before.keys, old.keys));
      const keys = [...after.keys].map(([key, slot]) => {
        if (Object.hasOwn(values, key)) return values[key];
        return Object.hasOwn(starting, key) ? starting[key] : archetype.keys[slot];
      });
      return { keys: keys as Json[], starting };
    },
    travel: null,
    frozen: null,
    view(view, { state }, { world }) {
      view.blackboard = byName(world.keys, state.keys);
    },
  },
  scene: {
    create: (world) => ({ shared: sharedSlots(world, {}) }),
    save: {
      write(save, { world, state }) {
        save.shared = byName(world.shared, state.shared);
      },
      check: ({ shared }, { definition, problems }) =>
        checkValues(shared, "shared", problems, definition.shared, "shared key"),
      read(state, save, world) {
        state.shared = sharedSlots(world, save.shared);
      },
    },
    migrate(old, { before, after, renames }) {
      const values = renames.shared.record(byName(before.shared, old.shared));
      const defaults = renames.shared.record(before.definition.shared);
      return { shared: sharedSlots(after, threeWay(values, defaults, after.definition.shared, "runTime")) };
    },
    keptInRollback: null,
  },
  entity: null,
  systems: [],
  compile: ({ compiler: { declared, problems } }) => ({
    forArchetype({ blackboard }, site) {
      const defaults = declared.definition.blackboard;
      checkValues(blackboard, site.at("blackboard").path, problems, defaults);
      return { keys: bySlot(declared.keys, blackboard, defaults) };
    },
  }),
  nodes: BLACKBOARD_NODES,
} satisfies Feature<BlackboardState, SharedState>;
