import type { Json } from "../../schemas/common.ts";
import type { Logic } from "../model/node.ts";
import { nodeOf } from "../tree/compile/build.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { tick } from "../tree/interpreter.ts";
import { stateless } from "../tree/nodes/instant.ts";
import { planFor } from "./plan.ts";
import { planRunner, recordPlan, startPlan } from "./runner.ts";
import { Simulation } from "./simulation.ts";
import { Successors } from "./successors.ts";

/** The least steps that a search counts for, so that a loop cannot plan without end. */
const STEPS = 1_000;

/** Succeeds at once if its condition holds. Otherwise it runs the cheapest plan, and fails unless that makes it hold. */
export const achieve: NodeKind = {
  build(source, site): Logic {
    const condition = site.at("achieve").condition(source.achieve as Json);
    const logic = planRunner((ctx, { id }) => {
      const before = ctx.stage.work.steps;
      const goal = { condition, locals: ctx.scope.locals, nodeId: id };
      const plan = planFor(ctx, new Successors(new Simulation(ctx, null)), goal);
      ctx.steps += Math.max(STEPS, (ctx.stage.work.steps - before) >> 4);
      if (plan.steps) return startPlan(ctx, plan);
      recordPlan(ctx, plan.view());
      return null;
    });
    const plan = nodeOf("plan", logic, site);
    return {
      children: [plan],
      start: stateless,
      run(ctx, frame) {
        if (!frame.kid && ctx.passes(condition)) return "success";
        const status = tick(ctx, frame, plan, 0);
        return status === "success" && !ctx.passes(condition) ? "failure" : status;
      },
    };
  },
};
