import type { CheckedCommand } from "../../../schemas/commands.ts";
import type { Problem, Warning } from "../../../schemas/views.ts";
import { Refusal } from "../../core/refusal.ts";
import type { Agent } from "../../model/body.ts";
import { refuse } from "../../model/find.ts";
import type { Stage } from "../../model/stage.ts";
import type { World } from "../../model/world.ts";
import { capacity } from "../../population/spawn.ts";
import { Edit } from "./edit.ts";
import { lossesOf } from "./losses.ts";
import { nextStage } from "./next-stage.ts";
import { continuationOf } from "./runs.ts";
import { unappliedStartingValues } from "./starting-values.ts";
import { stopWhatCannotGoOn } from "./stop.ts";

export interface WorldUpdate {
  changed: boolean;
  warnings: Warning[];
  /** The agents whose step starts again. */
  restarted: string[];
  dropped: Problem[];
}

/**
 * A live update, in three parts: find what it would cost, stop in the old world whatever cannot go on in the new,
 * and carry everything else over to a new stage.
 */
export function updateWorld(
  stage: Stage,
  after: World,
  { force, dryRun }: CheckedCommand<"updateWorld">,
  mount: (next: Stage) => void,
): WorldUpdate {
  if (JSON.stringify(after.document) === JSON.stringify(stage.world.document))
    return { changed: false, warnings: after.warnings, restarted: [], dropped: [] };

  const edit = new Edit(stage, after);
  checkRoom(edit);
  const dropped = lossesOf(edit);
  if (dropped[0] && !force) {
    const { path, message } = dropped[0];
    throw new Refusal("conflict", `the update would drop data, so it needs force=true. ${path}: ${message}`, dropped);
  }
  const restarted = stage.roster.agents.filter((agent) => startsAgain(edit, agent)).map(({ id }) => id);
  const warnings = [...after.warnings, ...unappliedStartingValues(edit)];
  if (!dryRun) {
    stopWhatCannotGoOn(edit);
    mount(nextStage(edit));
  }
  return { changed: true, warnings, restarted, dropped };
}

function checkRoom(edit: Edit): void {
  const { stage, after, newcomers } = edit;
  const staying = {
    agents: stage.roster.agents.filter((agent) => edit.archetypeOf(agent)),
    entities: [...stage.entities.keys()].filter((id) => !edit.evictionOf(id, "entities")),
  };
  for (const kind of ["agents", "entities"] as const) {
    const most = capacity(kind, after.keys.size);
    if (staying[kind].length + newcomers[kind].length > most)
      refuse(kind, `with those made at run time there would be over ${most}; remove some`);
  }
}

function startsAgain(edit: Edit, agent: Agent): boolean {
  const { state } = agent;
  const archetype = edit.archetypeOf(agent);
  return archetype !== undefined && state.run !== null && !continuationOf(edit, state, state.run, archetype)?.isIntact;
}
