import type { JsonObject } from "../../schemas/common.ts";
import type { Relations, StoredRelation } from "../../schemas/relations.ts";
import { type Problems, pathTo } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { grouped, isEmpty, mapValues, merge, oversize, own } from "../core/value.ts";
import { checkValues } from "../model/blackboard.ts";
import type { Agent } from "../model/body.ts";
import type { CommandHandlers } from "../model/feature.ts";
import { renamesIn } from "../model/renames.ts";
import type { Stage } from "../model/stage.ts";
import { holderOf } from "./archive.ts";
import { isPresent, RelationStore, sizeOfRelation } from "./store.ts";
import { absentProblem, withDefaults } from "./table.ts";

/** Checks a patch to an agent's relations, and gives a function that applies it. */
export function checkRelations(stage: Stage, agent: Agent, patch: Relations, problems: Problems): () => void {
  if (isEmpty(patch)) return () => {};
  const store = stage.system(RelationStore);
  const declared = stage.world.definition.relations;
  let growth = 0;
  const writes = Object.entries(patch).map(([subject, changes]): [string, JsonObject] => {
    const path = pathTo("relations", subject);
    const before = agent.state.relations?.get(subject);
    const shown = withDefaults(declared, before);
    const after = { ...before, ...mapValues(changes, (value, key) => merge(own(shown, key), value)) };
    checkValues(changes, path, problems, declared, "relation key");
    const problem = isPresent(stage, subject) ? oversize(after) : absentProblem(subject);
    if (problem) problems.error(path, problem);
    growth += sizeOfRelation(subject, after) - sizeOfRelation(subject, before);
    return [subject, after];
  });
  const problem = problems.errors.length === 0 && store.roomProblem(growth);
  if (problem) throw new Refusal("conflict", problem);
  return () => {
    for (const [subject, values] of writes) store.put(agent, subject, values);
  };
}

/** With these a host moves relations between memory and storage. A scene with no host keeps them all in memory. */
export const RELATION_COMMANDS = {
  /** Drops the relations about some who are away, and gives them by subject. */
  unloadRelations(stage, { subjects }) {
    const taken = stage.system(RelationStore).take(new Set(subjects));
    return grouped(
      taken.map(([subject, { id, state }, values]) => [subject, [id, state.serial, values] as StoredRelation]),
    );
  },

  /** Keys that have been written since the subject came back stay as they are. */
  loadRelations(stage, { subject, relations }): undefined {
    const renames = renamesIn(stage.world.definition).relations;
    for (const relation of relations) {
      const agent = holderOf(stage, relation);
      if (agent)
        stage
          .system(RelationStore)
          .put(agent, subject, { ...renames.record(relation[2]), ...agent.state.relations?.get(subject) });
    }
  },
} satisfies CommandHandlers;
