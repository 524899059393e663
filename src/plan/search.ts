import type { JsonObject } from "../../schemas/common.ts";
import type { PlanTree } from "../../schemas/why.ts";
import { LIMITS } from "../core/limits.ts";
import { Mistake } from "../expression/term.ts";
import type { PlanProblem } from "../model/extensions.ts";
import type { Mapping } from "../model/mapping.ts";
import type { Expr } from "../model/node.ts";
import { guarded } from "../tree/user-code.ts";
import { dijkstra } from "./dijkstra.ts";
import { explain, type Obstacle } from "./obstacles.ts";
import { affects, type Relevance, relevanceOf } from "./relevance.ts";
import { PlanState, type Simulation } from "./simulation.ts";
import type { Successors } from "./successors.ts";

/** A root mapping to run, or the condition of an `achieve` node with the locals in scope there. */
export type Goal = { root: Mapping } | { condition: Expr<boolean>; locals: JsonObject; nodeId: string };

export interface NoPlan {
  readonly unmet: string;
  readonly tree: PlanTree;
  readonly gaveUp: boolean;
}

/**
 * The first pass tries everything, and so finds the cheapest plan. Where there are too many states for that, the next
 * ones try only what helps with a condition that is unmet: with any such, then with each mapping's first.
 */
const PASSES = [
  { focus: null, share: 0.4 },
  { focus: Number.POSITIVE_INFINITY, share: 0.5 },
  { focus: 1, share: 0.1 },
];

/** Mappings tried, for each state that may be expanded. It bounds a search among very many mappings. */
const TRIES_PER_STATE = 20;

/** The search for a plan for one goal. */
export class Search {
  readonly relevant: Relevance;
  private readonly sim: Simulation;
  private readonly root: Mapping | null;
  /** The mappings that might help, and might run. */
  private open: Mapping[] = [];
  /** What has kept each mapping from running, for those that never have. */
  private obstacles = new Map<Mapping, Obstacle>();
  private readonly ran = new Set<Mapping>();
  private tries = 0;
  private gaveUp = false;

  constructor(
    private readonly moves: Successors,
    readonly goal: Goal,
  ) {
    this.sim = moves.sim;
    this.root = "root" in goal ? goal.root : null;
    this.relevant = relevanceOf(
      this.sim.agent.archetype.mappings,
      "root" in goal ? goal.root.reads : goal.condition.reads,
    );
  }

  get obstacleSummary(): unknown[] {
    return this.moves.obstacleSummary([...(this.root ? [this.root] : []), ...this.relevant.mappings]);
  }

  /** Gives the state at the end of the plan. */
  find(): PlanState | NoPlan {
    const { goal, root, sim } = this;
    const helpers = this.relevant.mappings.filter((mapping) => mapping !== root);
    this.obstacles = this.moves.impossible(root ? [root, ...helpers] : helpers);
    this.open = helpers.filter((mapping) => !this.obstacles.has(mapping));
    const isHopeless =
      "root" in goal ? this.obstacles.has(goal.root) : !this.open.some((each) => affects(each, goal.condition.reads));
    const found = isHopeless ? null : this.plan();
    if (found) return found;

    if (this.gaveUp && sim.isRushed) sim.wakeIn(1);
    const first = "root" in goal ? this.obstacles.get(goal.root) : goal.condition;
    const obstacle = first ?? { text: "a plan within the bounds of the search", reads: new Set<string>() };
    const why = explain(root?.name ?? "achieve", obstacle, this.relevant.mappings, (mapping) =>
      this.obstacles.get(mapping),
    );
    return { ...why, gaveUp: this.gaveUp };
  }

  private plan(): PlanState | null {
    const { planner } = this.sim.world.extensions;
    if (planner) {
      const ask = () => {
        const found = planner(this.problem(null, LIMITS.planSteps));
        if (!found || (found instanceof PlanState && found.isGoal)) return found;
        throw new Mistake("it must give a goal state that it reached through moves(), or null");
      };
      return this.sim.attempt("mappings", () => guarded("the planner", ask)) ?? null;
    }
    for (const { focus, share } of PASSES) {
      const found = dijkstra(this.problem(focus, LIMITS.planSteps * share));
      if (found || !this.gaveUp) return found;
    }
    return null;
  }

  private problem(focus: number | null, limit: number): PlanProblem<PlanState> {
    const { sim } = this;
    const triesLimit = this.tries + limit * TRIES_PER_STATE;
    let expanded = 0;
    return {
      start: sim.start,
      limit,
      isGoal: (planState) => planState.isGoal,
      key: (planState) => planState.key,
      moves: (from) => {
        const isSpent = ++expanded > limit || this.tries > triesLimit || sim.stage.work.spent > sim.workLimit;
        this.gaveUp ||= isSpent || from.length >= LIMITS.planLength;
        return isSpent || from.length >= LIMITS.planLength ? [] : this.movesFrom(from, focus);
      },
    };
  }

  /** With a `focus`, only the mappings that help with that many unmet conditions of each mapping that is wanted. */
  private movesFrom(from: PlanState, focus: number | null): ReturnType<PlanProblem<PlanState>["moves"]> {
    const { goal, root, open } = this;
    const helping = (unmet: readonly Obstacle[]) =>
      open.filter((mapping) => unmet.some(({ reads }) => affects(mapping, reads)));
    const first = focus === null ? open : "condition" in goal ? helping([goal.condition]) : [];
    const wanted = new Set(root ? [root, ...first] : first);
    const moves = [];
    for (const mapping of wanted) {
      const result = this.attempt(mapping, from);
      if (result instanceof PlanState)
        moves.push({ mapping: mapping.name, cost: result.step?.cost ?? 0, state: result });
      else if (focus !== null) {
        const rest = mapping.requires.slice(
          (mapping.requires as readonly Obstacle[]).indexOf(result) + 1 || mapping.requires.length,
        );
        for (const helper of helping([result, ...rest.filter((each) => !this.sim.passes(each))].slice(0, focus)))
          wanted.add(helper);
      }
    }
    return moves;
  }

  private attempt(mapping: Mapping, from: PlanState): PlanState | Obstacle {
    const { goal, root, sim } = this;
    this.tries++;
    const tried = this.moves.try(mapping, from, mapping === root ? null : this.relevant.reads);
    const result = (mapping === root && tried instanceof PlanState && this.whyNoReduction(mapping, tried)) || tried;
    if (!(result instanceof PlanState)) {
      if (!this.ran.has(mapping)) this.obstacles.set(mapping, later(mapping, this.obstacles.get(mapping), result));
      return result;
    }
    this.ran.add(mapping);
    this.obstacles.delete(mapping);
    if ("condition" in goal) sim.enter(result, goal.locals);
    result.isGoal = "root" in goal ? mapping === root : sim.passes(goal.condition);
    return result;
  }

  /** A root that would not lower its drive cannot end a plan, unless its change has `stop`. */
  private whyNoReduction({ changes }: Mapping, { reduction }: PlanState): Obstacle | undefined {
    const lowering = changes.filter(({ lowers }) => lowers === this.sim.drive?.name);
    if (reduction > 0 || lowering.some(({ stop }) => stop)) return undefined;
    const [{ when, assume }] = lowering as [Mapping["changes"][number]];
    return when ?? { text: `a change that lowers ${assume.text}`, reads: assume.reads };
  }
}

/** Of two obstacles, the later in `requires`, since the search got past the earlier one. */
function later({ requires }: Mapping, known: Obstacle | undefined, found: Obstacle): Obstacle {
  const rank = (obstacle: Obstacle) => (requires as readonly Obstacle[]).indexOf(obstacle);
  return known && rank(known) >= rank(found) ? known : found;
}
