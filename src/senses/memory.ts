import { samePoint } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import { equal } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import { raiseSignal } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import type { Percept, SensesState } from "./state.ts";

/**
 * Merges what an agent senses now into what it remembers, and signals what it has noticed, lost and forgotten. Gives
 * the last tick on which that memory may change by itself, or 0.
 */
export function remember(stage: Stage, agent: Agent, sensed: Percept[]): number {
  const state: SensesState = agent.state;
  if (sensed.length + state.percepts.length === 0) return 0;
  const { tick } = stage.state;
  const signal = (name: string, { id, sense, at }: Percept) => raiseSignal(stage, agent, name, { id, sense, at });
  const unmatched: (Percept | null)[] = [...state.percepts];
  const percepts = sensed.length > LIMITS.percepts ? mostImportant(stage, sensed) : sensed;

  let hasChanged = false;
  let changesUntil = 0;
  for (const percept of percepts) {
    const old = takeMatch(unmatched, percept);
    if (old?.lostAt !== null) signal("noticed", percept);
    else if (old.hostile !== percept.hostile || !equal(old.tags, percept.tags)) stage.wake(agent);
    else hasChanged ||= !samePoint(old.at, percept.at);
    // A noise is over by the next pass.
    if (percept.sense === "hearing") changesUntil = tick;
  }
  for (const old of unmatched) {
    if (!old) continue;
    if (old.lostAt === null) signal("lost", old);
    old.lostAt ??= tick;
    const memory = agent.archetype.definition.senses?.[old.sense]?.memory ?? 0;
    const forgetAt = old.lostAt + stage.world.clock.ticksIn(memory);
    if (tick >= forgetAt || percepts.length >= LIMITS.percepts) signal("forgot", old);
    else {
      percepts.push(old);
      changesUntil = Math.max(changesUntil, forgetAt);
    }
  }
  state.percepts = percepts;
  // A percept has moved, which only matters to an agent that has read where its percepts are.
  if (hasChanged) stage.notify(agent.id);
  return changesUntil;
}

function takeMatch(percepts: (Percept | null)[], { id, sense }: Percept): Percept | undefined {
  for (let i = 0; i < percepts.length; i++) {
    const percept = percepts[i];
    if (!percept || percept.id !== id || percept.sense !== sense) continue;
    percepts[i] = null;
    return percept;
  }
  return undefined;
}

/** In a crowd, enemies and players come before bystanders. */
function mostImportant(stage: Stage, sensed: Percept[]): Percept[] {
  const rank = ({ hostile, id }: Percept) => (hostile ? 0 : id === null || stage.entities.has(id) ? 1 : 2);
  return sensed.toSorted((a, b) => rank(a) - rank(b)).slice(0, LIMITS.percepts);
}
