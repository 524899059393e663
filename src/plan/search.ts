import type { JsonObject } from "../../schemas/common.ts";
import type { PlanTree } from "../../schemas/why.ts";
import { LIMITS } from "../core/limits.ts";
import { Mistake } from "../expression/term.ts";
import type { PlanProblem } from "../model/extensions.ts";
import type { Mapping } from "../model/mapping.ts";
import type { Expr } from "../model/node.ts";
import type { Turn } from "../model/turn.ts";
import type { Need } from "../model/world.ts";
import { guarded } from "../tree/user-code.ts";
import { cheapest } from "./cheapest.ts";
import { Moves } from "./moves.ts";
import { explain, type Obstacle } from "./obstacles.ts";
import { affects, relevanceOf } from "./relevance.ts";
import { Simulation, Situation } from "./simulation.ts";

/** A root to run, or a condition to make true with the locals that it was written among. */
export type Goal = { root: Mapping } | { condition: Expr<boolean>; locals: JsonObject };

export interface NoPlan {
  readonly unmet: string;
  readonly tree: PlanTree;
  readonly gaveUp: boolean;
}

/** Mappings tried, for each state that may be expanded. It bounds a search among very many mappings. */
const TRIES_PER_STATE = 20;

/** One agent's planning at one moment. */
export class Search {
  readonly sim: Simulation;
  private readonly moves: Moves;

  constructor(turn: Turn, drive: Need | null) {
    this.sim = new Simulation(turn, drive);
    this.moves = new Moves(this.sim);
  }

  /** The situation at the end of the cheapest plan. */
  find(goal: Goal): Situation | NoPlan {
    const { sim } = this;
    const root = "root" in goal ? goal.root : null;
    const name = "root" in goal ? goal.root.name : "achieve";
    const relevant = relevanceOf(sim.agent.archetype.mappings, "root" in goal ? goal.root.reads : goal.condition.reads);
    const helpers = relevant.mappings.filter((mapping) => mapping !== root);
    const obstacles = this.moves.impossible(root ? [root, ...helpers] : helpers);
    const open = helpers.filter((mapping) => !obstacles.has(mapping));
    const noPlan = (gaveUp: boolean): NoPlan => {
      const first = "root" in goal ? obstacles.get(goal.root) : goal.condition;
      const obstacle = first ?? { text: "a plan from the registered planner", reads: new Set<string>() };
      return { ...explain(name, obstacle, relevant.mappings, (mapping) => obstacles.get(mapping)), gaveUp };
    };
    if ("root" in goal ? obstacles.has(goal.root) : !open.some((each) => affects(each, goal.condition.reads)))
      return noPlan(false);

    const limit = LIMITS.planSteps;
    const ran = new Set<Mapping>();
    let [expanded, tries, gaveUp] = [0, 0, false];
    const attempt = (mapping: Mapping, from: Situation) => {
      const result = this.moves.try(mapping, from, mapping === root ? null : relevant.reads);
      if (!(result instanceof Situation)) {
        if (!ran.has(mapping)) obstacles.set(mapping, later(mapping, obstacles.get(mapping), result));
        return [];
      }
      ran.add(mapping);
      obstacles.delete(mapping);
      if ("condition" in goal) sim.enter(result, goal.locals);
      result.isGoal = "root" in goal ? mapping === root : sim.passes(goal.condition);
      return [{ mapping: mapping.name, cost: result.step?.cost ?? 0, state: result }];
    };
    const all = root ? [root, ...open] : open;
    const found = this.ask({
      start: sim.start,
      limit,
      isGoal: (situation) => situation.isGoal,
      key: (situation) => situation.key,
      moves(from) {
        tries += all.length;
        const isSpent = ++expanded > limit || tries > limit * TRIES_PER_STATE || sim.stage.work > sim.workLimit;
        if (!isSpent && from.length < LIMITS.planLength) return all.flatMap((mapping) => attempt(mapping, from));
        gaveUp = true;
        return [];
      },
    });
    if (!found && gaveUp && sim.isHurried) sim.wakeIn(1);
    return found ?? noPlan(gaveUp);
  }

  private ask(problem: PlanProblem<Situation>): Situation | null {
    const { planner } = this.sim.stage.world.extensions;
    if (!planner) return cheapest(problem);
    const plan = () => {
      const found = planner(problem);
      if (!found || (found instanceof Situation && found.isGoal)) return found;
      throw new Mistake("it must give a goal state that it reached through moves(), or null");
    };
    return this.sim.attempt("mappings", () => guarded("the planner", plan)) ?? null;
  }
}

/** Of two obstacles, the one that is met later, since the other was overcome to get there. */
function later({ requires }: Mapping, known: Obstacle | undefined, found: Obstacle): Obstacle {
  const rank = (obstacle: Obstacle) => (requires as readonly Obstacle[]).indexOf(obstacle);
  return known && rank(known) >= rank(found) ? known : found;
}
