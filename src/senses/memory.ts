import { samePoint } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import { equal } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import { raise } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import type { Percept } from "../model/state.ts";

/** Merges what an agent senses now into what it remembers, and signals what it has noticed, lost and forgotten. */
export function remember(stage: Stage, agent: Agent, sensed: Percept[]): void {
  const { state } = agent;
  if (sensed.length + state.percepts.length === 0) return;
  const { tick } = stage.state;
  const signal = (name: string, { id, sense, at }: Percept) => raise(stage, agent, name, { id, sense, at });
  const unmatched: (Percept | null)[] = [...state.percepts];
  const percepts = sensed.length > LIMITS.percepts ? mostPressing(stage, sensed) : sensed;

  let hasChanged = false;
  for (const percept of percepts) {
    const old = takeMatch(unmatched, percept);
    if (old?.lostAt !== null) signal("noticed", percept);
    else if (old.hostile !== percept.hostile || !equal(old.tags, percept.tags)) stage.wake(agent);
    else hasChanged ||= !samePoint(old.at, percept.at);
    // A noise is over by the next pass.
    if (percept.sense === "hearing") stage.stir();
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
      stage.stir(forgetAt);
    }
  }
  state.percepts = percepts;
  // Only one who has asked where they are needs waking for that.
  if (hasChanged) stage.notify(agent.id);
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
function mostPressing(stage: Stage, sensed: Percept[]): Percept[] {
  const rank = ({ hostile, id }: Percept) => (hostile ? 0 : id === null || stage.entities.has(id) ? 1 : 2);
  return sensed.toSorted((a, b) => rank(a) - rank(b)).slice(0, LIMITS.percepts);
}
