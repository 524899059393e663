import type { PlanView } from "../../schemas/why.ts";
import { equal } from "../core/value.ts";
import type { Mapping } from "../model/mapping.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Need, NeedStrategy } from "../model/world.ts";
import { buildUnit, nodeOf } from "../tree/compile/build.ts";
import { routineOfSteps } from "../tree/compile/routines.ts";
import type { Site } from "../tree/compile/site.ts";
import { type Plan, plansFor, utilityOf } from "./plan.ts";
import { INVALIDATED, planRunner, type RunningPlan, startPlan } from "./runner.ts";

/** The runnable plan with the highest utility; ties go to the first root. */
function bestPlan(ctx: TickContext, drive: Need): Plan | undefined {
  const runnable = plansFor(ctx, drive).filter(({ steps }) => steps);
  return runnable.sort((a, b) => (b.utility as number) - (a.utility as number))[0];
}

/** Whether a new plan beats what is left of the running one. Time already spent performing counts for nothing. */
function beats(ctx: TickContext, { steps, utility }: Plan, running: RunningPlan): boolean {
  const left = running.steps.slice(running.at);
  const outline = (mapping: string, { target = null }) => [mapping, target];
  const isSame = equal(
    steps?.map((step) => outline(step.mapping.name, step.locals)),
    left.map((step) => outline(step.mapping, step.locals)),
  );
  if (isSame) return false;
  const { stage, state } = ctx;
  const walk =
    running.phase === "walking" && state.walk ? stage.world.clock.secondsIn(state.walk.arrives - ctx.now) : 0;
  const cost = left.reduce((sum, step, i) => sum + step.cost - (i === 0 ? step.walk : 0), walk);
  const root = left.at(-1) as (typeof left)[number];
  const worth = utilityOf(ctx, stage.world.mappings.get(root.mapping) as Mapping, root.locals, running.reduction, cost);
  return worth === null || (utility as number) > worth;
}

/** A drive's run is one step, which follows the plan that won it the election. */
export const byPlans =
  (site: Site) =>
  (drive: Need): NeedStrategy => {
    const logic = planRunner((ctx) => {
      const plan = ctx.memo<Plan>(drive) ?? bestPlan(ctx, drive);
      ctx.setMemo(drive, undefined);
      return plan ? startPlan(ctx, plan) : null;
    });
    const step = buildUnit(site.path, "plan", site, (_, at) => nodeOf("plan", logic, at));
    const routine = routineOfSteps(drive, site.path, [step]);
    const runningIn = ({ state: { run } }: TickContext) =>
      run?.routine === routine.path ? (run.kid?.state as RunningPlan) : undefined;
    const planAfresh = (ctx: TickContext) => {
      const plan = bestPlan(ctx, drive);
      ctx.setMemo(drive, plan);
      return plan;
    };
    return {
      routines: [routine],
      next: () => routine,
      fallBack: (ctx) => ctx.memo(INVALIDATED) === true,
      isReady: (ctx) => (runningIn(ctx) ?? planAfresh(ctx)) !== undefined,
      isOutdated(ctx) {
        const running = runningIn(ctx);
        if (!running?.replanning) return false;
        const plan = planAfresh(ctx);
        running.replanning = plan !== undefined && beats(ctx, plan, running);
        return running.replanning;
      },
    };
  };

/** What each drive could do now, with the plan that it is running, or last ran, in its root's place. */
export function planViews(ctx: TickContext): PlanView[] {
  const { lastPlans } = ctx.state;
  const drives = ctx.agent.archetype.needs.filter(({ isDrive }) => isDrive);
  const views = drives.flatMap((drive) => {
    const last = lastPlans.find(({ need }) => need === drive.name);
    return plansFor(ctx, drive).map((plan) => {
      const view = plan.view();
      if (last?.root !== view.root) return view;
      return last.status === "running" || view.status === "complete" || !drive.isPressing(ctx) ? last : view;
    });
  });
  return [...views, ...lastPlans.filter(({ need }) => need === null)];
}
