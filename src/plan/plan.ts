import type { JsonObject } from "../../schemas/common.ts";
import type { PlanTree, PlanView } from "../../schemas/why.ts";
import { tidy } from "../core/geometry.ts";
import type { Mapping } from "../model/mapping.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Need } from "../model/world.ts";
import { searchWithBackoff } from "./backoff.ts";
import { scoreOf } from "./factors.ts";
import { affects } from "./relevance.ts";
import { type Goal, type NoPlan, Search } from "./search.ts";
import { PlanState, Simulation, type Step } from "./simulation.ts";
import { Successors } from "./successors.ts";

/** The outcome of planning for one goal. It can be run if it has `steps`. */
export interface Plan {
  readonly steps: readonly Step[] | null;
  readonly reduction: number;
  readonly utility: number | null;
  /** Made on demand, as most plans are never shown. */
  view(): PlanView;
}

/** Keeps the utility of a plan that costs nothing finite. */
const LEAST_COST = 0.001;

/** Null if a modifier vetoes it. */
export function utilityOf(
  ctx: TickContext,
  root: Mapping,
  locals: JsonObject,
  reduction: number,
  cost: number,
): number | null {
  const { scope } = ctx;
  ctx.scope = { locals };
  const modifier = scoreOf(ctx, root.utility);
  ctx.scope = scope;
  return modifier === undefined ? null : tidy((reduction / Math.max(cost, LEAST_COST)) * modifier);
}

export function planFor(ctx: TickContext, moves: Successors, goal: Goal): Plan {
  const { sim } = moves;
  const need = sim.drive?.name ?? null;
  const search = new Search(moves, goal);
  const root = "root" in goal ? goal.root.name : goal.condition.text;
  const end = searchWithBackoff(ctx, sim, search);
  if (!(end instanceof PlanState))
    return { steps: null, reduction: 0, utility: null, view: () => incomplete(need, root, end) };

  const steps = end.history.map(({ step }) => step as Step);
  const cost = tidy(steps.reduce((sum, step) => sum + step.cost, 0));
  const reduction = tidy(end.reduction);
  sim.enter(sim.start, {});
  const utility = "root" in goal ? utilityOf(sim, goal.root, (end.step as Step).locals, reduction, cost) : null;
  const isWorthRunning = !("root" in goal) || (utility !== null && reduction >= 0);
  const names = steps.map(({ mapping }) => mapping.name);
  return {
    steps: isWorthRunning ? steps : null,
    reduction,
    utility,
    view: () => ({ need, root, status: "complete", steps: names, cost, utility, tree: treeOf(sim, goal, end.history) }),
  };
}

function incomplete(need: string | null, root: string, { tree, unmet, gaveUp }: NoPlan): PlanView {
  return {
    need,
    root,
    status: "notComplete",
    steps: [],
    cost: null,
    utility: null,
    tree,
    unmet,
    ...(gaveUp && { gaveUp }),
  };
}

export const rootsOf = (mappings: readonly Mapping[], need: string): Mapping[] =>
  mappings.filter(({ changes }) => changes.some(({ lowers }) => lowers === need));

/** A plan for each root of a drive. */
export function plansFor(ctx: TickContext, drive: Need): Plan[] {
  const moves = new Successors(new Simulation(ctx, drive));
  return rootsOf(ctx.agent.archetype.mappings, drive.name).map((root) => planFor(ctx, moves, { root }));
}

/** Hangs each step under the first later one with a condition that it helps to meet. */
function treeOf(sim: Simulation, goal: Goal, history: readonly PlanState[]): PlanTree {
  const parts = history.map(({ step, before }) => {
    const { mapping, locals } = step as Step;
    const tree: PlanTree = {
      mapping: mapping.name,
      target: (locals.target as string) ?? null,
      meets: null,
      children: [],
    };
    return { tree, mapping, locals, requires: mapping.requires, before: before as PlanState };
  });
  const top =
    "root" in goal
      ? (parts.pop() as (typeof parts)[number])
      : {
          tree: { mapping: "achieve", target: null, meets: null, children: [] },
          locals: goal.locals,
          requires: [goal.condition],
        };
  const { isDryRun } = sim;
  sim.isDryRun = true;
  for (const [i, { tree, mapping, before }] of parts.entries()) {
    const uses = [...parts.slice(i + 1), top].flatMap((user) =>
      user.requires.filter(({ reads }) => affects(mapping, reads)).map((condition) => ({ user, condition })),
    );
    const wasUnmet = ({ user, condition }: (typeof uses)[number]) => {
      sim.enter(before, user.locals);
      return !sim.passes(condition);
    };
    const use = uses.find(wasUnmet) ?? uses.at(-1);
    tree.meets = use?.condition.text ?? null;
    ((use?.user ?? top).tree as PlanTree).children.push(tree);
  }
  sim.isDryRun = isDryRun;
  return top.tree;
}
