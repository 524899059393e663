import { NEVER } from "../../core/clock.ts";
import { withInlineFields } from "../../core/value.ts";
import type { Agent } from "../../model/body.ts";
import type { AgentMigration, Migration } from "../../model/migration.ts";
import type { AgentState, EntityState, SceneState } from "../../model/state.ts";
import type { Archetype } from "../../model/world.ts";
import type { Edit } from "./edit.ts";
import { continuationOf, handlerAfter } from "./runs.ts";
/** The scene's state and each body's, in the terms of the new world. Each feature converts its own fields. */
export function migrate(edit: Edit): { scene: SceneState; entities: EntityState[]; agents: AgentState[] } {
  const { stage, before, after } = edit;
  const { sceneParts, entityParts, agentParts } = after.features;
  const isRetimed = before.clock.tick !== after.clock.tick;
  const migration: Migration = {
    stage,
    before,
    after,
    renames: edit.renames,
    tick: (old) => (isRetimed && old < NEVER ? after.clock.ticksIn(before.clock.secondsIn(old)) : old),
    routine: (old) => edit.matches.routines.get(old),
    cooldownId: edit.cooldownId,
  };
  const agents = stage.roster.agents.flatMap((agent) => {
    const archetype = edit.archetypeOf(agent);
    if (!archetype) return [];
    const state = migrated(agent.state, agentParts, agentMigration(edit, migration, agent, archetype));
    return [Object.assign(state, { archetype: archetype.name })];
  });
  return {
    scene: withInlineFields({
      ...migrated(stage.state, sceneParts, migration),
      tick: migration.tick(stage.state.tick),
    }),
    entities: [...stage.entities.values()].map(({ state }) => migrated(state, entityParts, migration)),
    agents,
  };
}

const migrated = <State extends object, M>(
  old: State,
  parts: readonly { migrate(old: NoInfer<State>, migration: M): object }[],
  migration: M,
): State => Object.assign({ ...old }, ...parts.map((part) => part.migrate(old, migration)));

function agentMigration(edit: Edit, migration: Migration, agent: Agent, archetype: Archetype): AgentMigration {
  return {
    ...migration,
    agent,
    archetype,
    seed: edit.seeds.get(agent.id),
    own: edit.ownSettingsOf(agent),
    sockets: edit.socketsOf(agent, archetype),
    handler: handlerAfter(edit, agent.state, archetype),
    run(old) {
      const continuation = continuationOf(edit, agent.state, old, archetype);
      if (!old || !continuation) return null;
      const waivedCooldowns = old.waivedCooldowns.flatMap((id) => edit.cooldownId(id) ?? []);
      return { ...old, routine: continuation.routine.path, step: continuation.step, waivedCooldowns };
    },
  };
}
