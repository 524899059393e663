import type { Json, JsonObject } from "../../../schemas/common.ts";
import { asAmount, expected } from "../../expression/convert.ts";
import { Mistake } from "../../expression/term.ts";
import type { Task, TaskContext } from "../../model/extensions.ts";
import type { Status } from "../../model/node.ts";
import type { Action } from "../../model/state.ts";
import type { Turn } from "../../model/turn.ts";
import type { NodeKind } from "../compile/language.ts";
import { Handle } from "../handle.ts";
import { asJson, copy, guarded } from "../user-code.ts";
import { action } from "./action.ts";

/** `told` is whether it had been asked to stop when it last ran. `action.until` is the end of its sleep. */
type Working = { args: JsonObject; state: Json; began: number; told: boolean; started: boolean };

const RESULTS: readonly unknown[] = ["running", "success", "failure"];

/** For a plug that has outlived the task which it names. */
const UNREGISTERED: Task = {
  update() {
    throw new Mistake("it is no longer registered; register it again, or plug in something else");
  },
};

function contextOf(turn: Turn, action: Action<Working>): TaskContext<unknown, unknown> {
  const { clock } = turn.stage.world;
  const { args, state, began } = action.detail;
  return {
    agent: new Handle(turn),
    args: copy(args),
    state,
    elapsed: clock.secondsIn(turn.now - began),
    stopRequested: action.stopAt !== null,
    sleep(seconds) {
      action.until = turn.now + clock.periodOf(asAmount(seconds));
    },
    invoke: () => turn.context.fire?.("invoke"),
  };
}

function update(turn: Turn, task: Task, action: Action<Working>): Status {
  const { detail } = action;
  const context = contextOf(turn, action);
  action.until = turn.now + 1;
  detail.told = context.stopRequested;
  // If it throws, whatever it had done to its state is dropped, since that may not be JSON.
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
    return action<Working>(name, source, site, {
      posture: "custom",
      prepare: (turn) => ({ args: args.evaluate(turn), state: null, began: turn.now, told: false, started: false }),
      begin(turn, action) {
        const { detail } = action;
        detail.state = guarded(what, () => asJson(task.start?.(new Handle(turn), copy(detail.args)) ?? {}));
        detail.started = true;
        action.until = turn.now;
      },
      perform(turn, action) {
        const isNews = action.detail.told !== (action.stopAt !== null);
        if (!isNews && !turn.reached(action.until)) return "running";
        const status = guarded(what, () => update(turn, task, action));
        turn.reached(action.until);
        return status;
      },
      release(turn, action, outcome, node) {
        if (!task.end || !action.detail.started) return;
        action.detail.state ??= {};
        try {
          guarded(what, () => task.end?.(contextOf(turn, action), outcome));
        } catch (error) {
          turn.blame(node.path, error);
        }
      },
    });
  },
};
