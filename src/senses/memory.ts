import { NEVER } from "../core/clock.ts";
import { samePoint } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import { equal } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import { raiseLapsing, raiseSignal } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import type { Percept, SensesState } from "./state.ts";

/** Something that is sensed in this pass. */
export interface Stimulus extends Pick<Percept, "id" | "sense" | "at" | "tags"> {
  readonly faction: string | undefined;
}

const isHostile = (agent: Agent, { faction }: Stimulus): boolean =>
  faction !== undefined && agent.archetype.definition.hostile.includes(faction);

const UNHANDLED = {
  noticed: { name: "noticed", data: null },
  lost: { name: "lost", data: null },
  forgot: { name: "forgot", data: null },
};

function signal(stage: Stage, agent: Agent, name: keyof typeof UNHANDLED, { id, sense, at }: Percept): void {
  const isWanted = agent.watchesSenses !== "nothing" || agent.archetype.listeners.has(name);
  // An agent that was spawned in this tick has its first update in the next.
  if (isWanted || agent.slot >= stage.present) raiseSignal(stage, agent, name, { id, sense, at });
  else raiseLapsing(stage, agent, UNHANDLED[name]);
}

/**
 * Merges what an agent senses now into what it remembers, and signals what it has noticed, lost and forgotten. Gives
 * the first tick on which that memory may change by itself. The percepts are edited in place, since most passes only
 * move them; those that are sensed come first.
 */
export function remember(stage: Stage, agent: Agent, all: readonly Stimulus[]): number {
  const state: SensesState = agent.state;
  if (state.percepts.length === 0) {
    if (all.length === 0) return NEVER;
    state.percepts = [];
  }
  const percepts = state.percepts as Percept[];
  const sensed = all.length > LIMITS.percepts ? mostImportant(stage, agent, all) : all;
  const { watchesSenses } = agent;
  let hasChanged = false;
  let hasHeard = false;
  for (let i = 0; i < sensed.length; i++) {
    const stimulus = sensed[i] as Stimulus;
    const { at, tags } = stimulus;
    const hostile = isHostile(agent, stimulus);
    const percept = bringForward(percepts, i, stimulus);
    const isNew = percept.lostAt !== null;
    if (!isNew && watchesSenses !== "nothing") {
      hasChanged ||= percept.hostile !== hostile || (percept.tags !== tags && !equal(percept.tags, tags));
      hasChanged ||= watchesSenses === "where" && !samePoint(percept.at, at);
    }
    percept.at = at;
    percept.hostile = hostile;
    percept.tags = tags;
    percept.lostAt = null;
    if (isNew) signal(stage, agent, "noticed", percept);
    hasHeard ||= percept.sense === "hearing";
  }
  const fadesAt = percepts.length > sensed.length ? fade(stage, agent, percepts, sensed.length) : NEVER;
  if (hasChanged) stage.wake(agent);
  // A noise is over by the next pass.
  return hasHeard ? stage.state.tick + 1 : fadesAt;
}

/** Moves a stimulus's percept to an index from further on, or else inserts one there, as lost. */
function bringForward(percepts: Percept[], index: number, { id, sense, at, tags }: Stimulus): Percept {
  let from = index;
  while (
    from < percepts.length &&
    ((percepts[from] as Percept).id !== id || (percepts[from] as Percept).sense !== sense)
  )
    from++;
  const percept = percepts[from] ?? { id, sense, at, hostile: false, tags, lostAt: 0 };
  for (; from > index; from--) percepts[from] = percepts[from - 1] as Percept;
  percepts[index] = percept;
  return percept;
}

/** Loses, and in time forgets, the percepts from an index on. Gives the tick on which the next is forgotten. */
function fade(stage: Stage, agent: Agent, percepts: Percept[], from: number): number {
  const { tick } = stage.state;
  const { senses } = agent.archetype.definition;
  const sightMemory = stage.world.clock.ticksIn(senses?.sight?.memory ?? 0);
  const hearingMemory = stage.world.clock.ticksIn(senses?.hearing?.memory ?? 0);
  let kept = from;
  let next = NEVER;
  for (let i = from; i < percepts.length; i++) {
    const percept = percepts[i] as Percept;
    if (percept.lostAt === null) signal(stage, agent, "lost", percept);
    percept.lostAt ??= tick;
    const forgetAt = percept.lostAt + (percept.sense === "sight" ? sightMemory : hearingMemory);
    if (tick >= forgetAt || kept >= LIMITS.percepts) signal(stage, agent, "forgot", percept);
    else {
      percepts[kept++] = percept;
      next = Math.min(next, forgetAt);
    }
  }
  while (percepts.length > kept) percepts.pop();
  return next;
}

/** In a crowd, enemies and players come before bystanders. */
function mostImportant(stage: Stage, agent: Agent, sensed: readonly Stimulus[]): Stimulus[] {
  const rank = (each: Stimulus) =>
    isHostile(agent, each) ? 0 : each.id === null || stage.entities.has(each.id) ? 1 : 2;
  return sensed.toSorted((a, b) => rank(a) - rank(b)).slice(0, LIMITS.percepts);
}
