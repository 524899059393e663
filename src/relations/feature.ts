import type { JsonObject } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import { pathTo } from "../core/problems.ts";
import { put } from "../core/value.ts";
import { checkValues } from "../model/blackboard.ts";
import type { Feature } from "../model/feature.ts";
import { renamesIn } from "../model/renames.ts";
import type { World } from "../model/world.ts";
import { RELATION_COMMANDS } from "./commands.ts";
import type { RelationsState } from "./state.ts";
import { isPresent, RelationStore } from "./store.ts";
import { relations, withDefaults } from "./table.ts";

function renamed({ definition }: World, held: Iterable<[string, JsonObject]>): Map<string, JsonObject> {
  const renames = renamesIn(definition).relations;
  const all = new Map<string, JsonObject>();
  for (const [subject, values] of held) all.set(subject, renames.record(values));
  return all;
}

/** The keys that each agent holds about each other agent or player. */
export const RELATIONS = {
  agent: {
    blank: { relations: null },
    create: null,
    checkpoint: {
      write(stored, { state }) {
        stored.relations = state.relations?.size ? [...state.relations] : undefined;
      },
      read(state, stored) {
        state.relations = stored.relations ? new Map(stored.relations as [string, JsonObject][]) : null;
      },
    },
    save: {
      write(saved, { state }) {
        if (state.relations?.size) saved.relations = Object.fromEntries(state.relations);
      },
      check({ relations = {} }, { problems }, path) {
        checkValues(relations, pathTo(path, "relations"), problems);
      },
      read(state, saved, { stage }) {
        if (saved.relations) state.relations = renamed(stage.world, Object.entries(saved.relations));
      },
    },
    migrate: (old, { after }) => ({ relations: old.relations && renamed(after, old.relations) }),
    travel: null,
    frozen: null,
    view(view, { state }, stage) {
      const held = state.relations;
      if (!held?.size) return;
      // In a scene with no host, an agent may know far more players than are present.
      for (const subject of held.size > stage.bodies.size ? stage.bodies.keys() : held.keys()) {
        if (!held.has(subject) || !isPresent(stage, subject)) continue;
        view.relations ??= {};
        put(view.relations, subject, withDefaults(stage.world.definition.relations, held.get(subject)));
      }
    },
  },
  scene: null,
  entity: null,
  systems: [RelationStore],
  compile({ compiler: { declared, problems } }) {
    const { relations } = declared.definition;
    if (Object.keys(relations).length > LIMITS.relationKeys)
      problems.error(
        "relations",
        `there may be at most ${LIMITS.relationKeys} keys; keep related values in one object`,
      );
    checkValues(relations, "relations", problems);
    return {};
  },
  // Those of absent players are out of reach in storage, so a key that goes is always taken to hold values.
  *losses({ world }, after) {
    for (const key of renamesIn(after.definition).relations.lostOf(world.definition.relations))
      yield [pathTo("relations", key), "the key is gone, and agents may hold values for it"];
  },
  tables: { relations },
  commands: RELATION_COMMANDS,
} satisfies Feature<RelationsState>;
