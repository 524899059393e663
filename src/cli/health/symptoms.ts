import type { Point } from "../../../schemas/common.ts";
import { toMicros } from "../../core/clock.ts";
import { LIMITS } from "../../core/limits.ts";
import { type Position, toPoint } from "../../core/position.ts";
import { quote } from "../../core/suggest.ts";
import type { Stage } from "../../model/stage.ts";
import { placeName } from "../../scene/place-name.ts";

/** Scene seconds for which something must go on before it is a finding. */
export const TOO_LONG = 30;

export type HealthCode = "Stuck" | "FailureLoop" | "NeedAtMaximum" | "OrderUnanswered" | "Overlap" | "NeverRan";

/** Something that went wrong in a run: who, where and for how long. */
export interface HealthProblem {
  code: HealthCode;
  path: string;
  message: string;
  /** Everyone that it happened to. The rest is about the first, whose case was the longest. */
  agents: string[];
  at?: Point;
  map?: string;
  from: number;
  seconds: number;
}

/** A stretch of time in which something was wrong with one agent. */
export interface Episode {
  readonly agent: string;
  readonly at: Position;
  readonly from: number;
  seconds: number;
}

export interface Symptom extends Episode {
  readonly code: HealthCode;
  /** Symptoms with one code and one key make one finding. */
  readonly key: string;
  /** Asked only of the symptoms that are reported, since naming a place means searching the entities. */
  explain(stage: Stage): { path: string; what: string; advice: string };
}

/** Keeps the longest case of each symptom, so that a long run needs no more memory than a short one. */
export class Symptoms {
  readonly #groups = new Map<string, { longest: Symptom; agents: Set<string> }>();

  add(symptom: Symptom): void {
    const key = `${symptom.code} ${symptom.key}`;
    const group = this.#groups.get(key) ?? { longest: symptom, agents: new Set() };
    if (symptom.seconds > group.longest.seconds) group.longest = symptom;
    group.agents.add(symptom.agent);
    this.#groups.set(key, group);
  }

  problems(stage: Stage): HealthProblem[] {
    const counts = new Map<HealthCode, number>();
    const groups = [...this.#groups.values()].sort((a, b) => b.longest.seconds - a.longest.seconds);
    return groups.flatMap(({ longest, agents }) => {
      const count = counts.get(longest.code) ?? 0;
      counts.set(longest.code, count + 1);
      return count < LIMITS.problems ? [problemOf(stage, longest, [...new Set([longest.agent, ...agents])])] : [];
    });
  }
}

function problemOf(stage: Stage, { code, at, from, seconds, explain }: Symptom, agents: string[]): HealthProblem {
  const { path, what, advice } = explain(stage);
  const map = at[3];
  const where = `at ${placeName(stage, at)}${map === undefined ? "" : ` on ${map}`}`;
  const others = agents.length > 1 ? ` (also ${listed(agents.slice(1))})` : "";
  const message = `${quote(agents[0] as string)} ${what}, ${where}, for ${spanOf(stage, seconds)} from ${from} s${others}; ${advice}`;
  return { code, path, message, agents, at: toPoint(at), ...(map && { map }), from, seconds: toMicros(seconds) };
}

export function listed(ids: readonly string[]): string {
  const shown = ids.slice(0, 3).map(quote).join(", ");
  return ids.length > 3 ? `${shown} and ${(ids.length - 3).toLocaleString("en")} more` : shown;
}

/** Scene seconds, with the game time that they come to. */
export function spanOf({ world }: Stage, seconds: number): string {
  const minutes = seconds / world.clock.minutes(1);
  const [amount, unit] =
    minutes >= 2_880 ? [minutes / 1_440, "days"] : minutes >= 120 ? [minutes / 60, "hours"] : [minutes, "minutes"];
  return `${Math.round(seconds)} s (${Math.round(amount)} game ${unit})`;
}
