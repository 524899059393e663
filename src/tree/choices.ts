import type { Json, JsonObject } from "../../schemas/common.ts";
import { own, without } from "../core/value.ts";
import type { Expr, Node } from "../model/node.ts";
import type { Parent } from "../model/state.ts";
import type { Turn } from "../model/turn.ts";
import { kidsOf } from "./frames.ts";

// A step that goes back after a displacement keeps the places that it had chosen. Frames gather them, a displaced
// run carries them, and each is used once more.

/** Works out a place, or takes the one chosen before the step was displaced. Throws a `Mistake`. */
export function choose<T extends Json>(
  turn: Turn,
  frame: Parent,
  node: Node,
  expr: Pick<Expr<T>, "constant" | "evaluate">,
  part = "",
): T {
  const { run } = turn;
  if (expr.constant !== undefined || !run) return expr.evaluate(turn);
  const key = node.id + part;
  const earlier = run.chosen ? own(run.chosen, key) : undefined;
  if (earlier !== undefined) run.chosen = without(run.chosen as JsonObject, key);
  const stillStands =
    earlier !== undefined && earlier !== null && (typeof earlier !== "string" || turn.find(earlier)?.enabled);
  const place = stillStands ? (earlier as T) : expr.evaluate(turn);
  frame.chosen = { ...frame.chosen, [key]: place };
  return place;
}

export function choicesIn(parent: Parent): JsonObject | null {
  const { chosen } = parent;
  const inner = kidsOf(parent)
    .map(choicesIn)
    .filter((each) => each !== null);
  return inner.length === 0 ? chosen : Object.assign({}, chosen, ...inner);
}

/** The tree has moved on, so what it chose before a displacement no longer stands. */
export function forgetChoices(turn: Turn): void {
  if (turn.run) turn.run.chosen = null;
}

/** Records what cut a running branch short, for `why`. */
export function noteAbort(turn: Turn, by: Pick<Expr<unknown>, "at" | "text">, change: string): void {
  turn.state.lastAbort = { t: turn.stage.t, by: by.at, cause: `${by.text} ${change}` };
  forgetChoices(turn);
}
