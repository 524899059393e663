import type { Json, JsonObject } from "../../schemas/common.ts";
import { asAmount, expected } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import type { Task, TaskContext } from "../model/extensions.ts";
import type { Action } from "../model/frame.ts";
import type { Status } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { Handle } from "../tree/handle.ts";
import { asJson, copy, guarded } from "../tree/user-code.ts";
import { action } from "./action.ts";

/** `told` is whether the task had been asked to stop when it last ran. `action.until` is the end of its sleep. */
type TaskState = { args: JsonObject; state: Json; began: number; told: boolean; started: boolean };

const RESULTS: readonly unknown[] = ["running", "success", "failure"];

/** For a plug that has outlived the task which it names. */
const UNREGISTERED: Task = {
  update() {
    throw new Mistake("it is no longer registered; register it again, or plug in something else");
  },
};

function contextOf(ctx: TickContext, action: Action<TaskState>): TaskContext<unknown, unknown> {
  const { clock } = ctx.world;
  const { args, state, began } = action.detail;
  return {
    agent: new Handle(ctx),
    args: copy(args),
    state,
    elapsed: clock.secondsIn(ctx.now - began),
    stopRequested: action.stopAt !== null,
    sleep(seconds) {
      action.until = ctx.now + clock.periodOf(asAmount(seconds));
    },
    invoke: () => ctx.scope.fire?.("invoke"),
  };
}

function update(ctx: TickContext, task: Task, action: Action<TaskState>): Status {
  const { detail } = action;
  const context = contextOf(ctx, action);
  action.until = ctx.now + 1;
  detail.told = context.stopRequested;
  // If the task throws, its state is dropped, since that may no longer be JSON.
  detail.state = null;
  const status = task.update(context);
  detail.state = asJson(context.state);
  return RESULTS.includes(status)
    ? status
    : expected('"running", "success" or "failure" from update()', asJson(status));
}

/** Runs TypeScript that the user registered. */
export const task: NodeKind = {
  build(source, site) {
    const name = site.at("task").fixedName(source.task as string);
    const task =
      site.at("task").lookUp("registered task", name, site.compiler.declared.extensions.tasks) ?? UNREGISTERED;
    const args = site.at("with").values(source.with);
    const what = `the task ${name}`;
    return action<TaskState>(name, source, site, {
      posture: "custom",
      prepare: (ctx) => ({ args: args.evaluate(ctx), state: null, began: ctx.now, told: false, started: false }),
      begin(ctx, action) {
        const { detail } = action;
        detail.state = guarded(what, () => asJson(task.start?.(new Handle(ctx), copy(detail.args)) ?? {}));
        detail.started = true;
        action.until = ctx.now;
      },
      perform(ctx, action) {
        const isNews = action.detail.told !== (action.stopAt !== null);
        if (!isNews && !ctx.reached(action.until)) return "running";
        const status = guarded(what, () => update(ctx, task, action));
        ctx.reached(action.until);
        return status;
      },
      release(ctx, action, outcome, node) {
        if (!task.end || !action.detail.started) return;
        action.detail.state ??= {};
        try {
          guarded(what, () => task.end?.(contextOf(ctx, action), outcome));
        } catch (error) {
          ctx.report(node.path, error);
        }
      },
    });
  },
};
