import type { Outcome } from "../../../schemas/common.ts";
import type { OrderState } from "../../action/order.ts";
import { NEVER } from "../../core/clock.ts";
import { quote } from "../../core/suggest.ts";
import type { Action, Frame } from "../../model/frame.ts";
import type { Node } from "../../model/node.ts";
import type { TickContext } from "../../model/tick-context.ts";
import { type Symptom, type Symptoms, TOO_LONG } from "./symptoms.ts";

/** A queue may be long and still move, so waiting for other agents gets more time than waiting for the game. */
const TOO_LONG_FOR_OTHERS = 4 * TOO_LONG;

/** What an action is still waiting for, if it waits for someone else at all. */
function awaitedBy({ kind }: Node, { detail, walking, until }: Action) {
  if (kind === "order") {
    const what = `got no answer to the order ${quote((detail as OrderState).name)}`;
    return { code: "OrderUnanswered", what, advice: "report it from the game or in a --replay" } as const;
  }
  if (kind === "waitForService")
    return {
      code: "Stuck",
      what: "waited and was not served",
      advice: "see why the staff decline, or add a `timeout`",
    } as const;
  if (kind === "join" && !walking && until === NEVER)
    return {
      code: "Stuck",
      what: "waited for others who never came",
      advice: "lower the gathering's `min`, or add a `timeout`",
    } as const;
  return undefined;
}

/** Adds up the waits for an order, a service or a gathering that have come to nothing since the last that did not. */
export class Waits {
  readonly #unanswered = new Map<string, Symptom>();

  constructor(private readonly symptoms: Symptoms) {}

  nodeEnded({ stage, agent, world, tick }: TickContext, node: Node, frame: Frame, outcome: Outcome): void {
    if (!node.logic.action || frame.state === null) return;
    const action = frame.state as Action;
    const awaited = awaitedBy(node, action);
    if (!awaited && node.kind !== "join") return;
    const { path } = node;
    const key = `${agent.id} ${path}`;
    if (!awaited || outcome !== "cancelled") {
      this.#unanswered.delete(key);
      return;
    }
    const { code, what, advice } = awaited;
    const wait = this.#unanswered.get(key) ?? {
      code,
      key: path,
      agent: agent.id,
      at: stage.positionOf(agent),
      from: world.clock.secondsIn(action.since),
      seconds: 0,
      explain: () => ({ path, what, advice }),
    };
    wait.seconds += world.clock.secondsIn(tick - action.since);
    this.#unanswered.set(key, wait);
  }

  flush(): void {
    for (const wait of this.#unanswered.values()) {
      if (wait.seconds >= (wait.code === "Stuck" ? TOO_LONG_FOR_OTHERS : TOO_LONG)) this.symptoms.add(wait);
    }
    this.#unanswered.clear();
  }
}
