import type { PlanView } from "../../schemas/why.ts";
import { equal } from "../core/value.ts";
import type { Mapping } from "../model/mapping.ts";
import type { Turn } from "../model/turn.ts";
import type { Need } from "../model/world.ts";
import { isWanting, type Means } from "../routine/need.ts";
import { routineOfSteps } from "../routine/routines.ts";
import { buildUnit, nodeOf } from "../tree/compile/build.ts";
import type { Site } from "../tree/compile/site.ts";
import { adopt, type Following, following, LAPSED } from "./follow.ts";
import { type Plan, plansFor, utilityOf } from "./plan.ts";

/** The runnable plan with the highest utility; ties go to the first root. */
function bestPlan(turn: Turn, drive: Need): Plan | undefined {
  const runnable = plansFor(turn, drive).filter(({ steps }) => steps);
  return runnable.sort((a, b) => (b.utility as number) - (a.utility as number))[0];
}

/** Whether a new plan beats what is left of the running one. Time already spent performing counts for nothing. */
function beats(turn: Turn, { steps, utility }: Plan, running: Following): boolean {
  const left = running.steps.slice(running.at);
  const outline = (mapping: string, { target = null }) => [mapping, target];
  const isSame = equal(
    steps?.map((step) => outline(step.mapping.name, step.locals)),
    left.map((step) => outline(step.mapping, step.locals)),
  );
  if (isSame) return false;
  const { stage, state } = turn;
  const walk =
    running.phase === "walking" && state.walk ? stage.world.clock.secondsIn(state.walk.arrives - turn.now) : 0;
  const cost = left.reduce((sum, step, i) => sum + step.cost - (i === 0 ? step.walk : 0), walk);
  const root = left.at(-1) as (typeof left)[number];
  const worth = utilityOf(
    turn,
    stage.world.mappings.get(root.mapping) as Mapping,
    root.locals,
    running.reduction,
    cost,
  );
  return worth === null || (utility as number) > worth;
}

/** A drive's run is one step, which follows the plan that won it the election. */
export const byPlans =
  (site: Site) =>
  (drive: Need): Means => {
    const logic = following((turn) => {
      const plan = turn.noted<Plan>(drive) ?? bestPlan(turn, drive);
      turn.note(drive, undefined);
      return plan ? adopt(turn, plan) : null;
    });
    const step = buildUnit(site.path, "plan", site, (_, at) => nodeOf("plan", logic, at));
    const routine = routineOfSteps(drive, site.path, [step]);
    const runningIn = ({ state: { run } }: Turn) =>
      run?.routine === routine.path ? (run.kid?.state as Following) : undefined;
    const planAfresh = (turn: Turn) => {
      const plan = bestPlan(turn, drive);
      turn.note(drive, plan);
      return plan;
    };
    return {
      routines: [routine],
      next: () => routine,
      fallBack: (turn) => turn.noted(LAPSED) === true,
      isReady: (turn) => (runningIn(turn) ?? planAfresh(turn)) !== undefined,
      isOutdated(turn) {
        const running = runningIn(turn);
        if (!running?.replanning) return false;
        const plan = planAfresh(turn);
        running.replanning = plan !== undefined && beats(turn, plan, running);
        return running.replanning;
      },
    };
  };

/** What each drive could do now, with the plan that it is running, or last ran, in its root's place. */
export function planViews(turn: Turn): PlanView[] {
  const { lastPlans } = turn.state;
  const drives = turn.agent.archetype.needs.filter(({ isDrive }) => isDrive);
  const views = drives.flatMap((drive) => {
    const last = lastPlans.find(({ need }) => need === drive.name);
    return plansFor(turn, drive).map((plan) => {
      const view = plan.view();
      if (last?.root !== view.root) return view;
      return last.status === "running" || view.status === "complete" || !isWanting(turn, drive) ? last : view;
    });
  });
  return [...views, ...lastPlans.filter(({ need }) => need === null)];
}
