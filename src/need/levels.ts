import { levelAt } from "../core/anchors.ts";
import { ticksToCover } from "../core/clock.ts";
import { clamp } from "../core/curve.ts";
import { tidy } from "../core/geometry.ts";
import { put } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import type { Need } from "../model/world.ts";
import type { NeedState } from "./state.ts";

export const needState = (agent: Agent, need: Need): NeedState =>
  agent.state.needs[agent.archetype.needs.indexOf(need)] as NeedState;

export function levelOf(agent: Agent, need: Need, tick: number): number {
  const { level, since } = needState(agent, need);
  return levelAt({ level, since, perTick: need.perTick }, tick);
}

export function setLevel(agent: Agent, need: Need, tick: number, level: number): void {
  const state = needState(agent, need);
  state.level = clamp(tidy(level), 0, 1);
  state.since = tick;
}

export function levelsOf(agent: Agent, tick: number): Record<string, number> {
  const levels: Record<string, number> = {};
  for (const need of agent.archetype.needs) put(levels, need.name, levelOf(agent, need, tick));
  return levels;
}

export const isDrifting = (need: Need, level: number): boolean =>
  need.perTick > 0 ? level < 1 : need.perTick < 0 && level > 0;

/** Ticks that are sure to pass before a level reaches `bound`; Infinity if it never will. */
export function ticksToLevel(need: Need, level: number, bound: number): number {
  const ahead = (bound - level) * Math.sign(need.perTick);
  return isDrifting(need, level) && ahead >= 0 ? ticksToCover(ahead, Math.abs(need.perTick)) : Number.POSITIVE_INFINITY;
}
