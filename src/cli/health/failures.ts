import type { Outcome } from "../../../schemas/common.ts";
import type { StartFailure } from "../../action/state.ts";
import type { Action, Frame, Run } from "../../model/frame.ts";
import type { Node } from "../../model/node.ts";
import type { TickContext } from "../../model/tick-context.ts";
import { failureCause } from "../../scene/why-idle.ts";
import { stepOf } from "../../tree/frames.ts";
import { type Episode, type Symptoms, TOO_LONG } from "./symptoms.ts";

/** The fewest failures in a row that make each finding. */
const FEWEST = { Stuck: 3, FailureLoop: 10 };

const ADVICE = "mend the cause, or give it something else to do with a `fallback`";

interface Streak extends Episode {
  count: number;
  /** The node that failed last, and why it could not start, if that is known. */
  path: string;
  failure: StartFailure | null;
}

/** One agent's failures. */
interface Failed {
  /** Those since it last spent time on an action. */
  idle?: Streak;
  /** By path: those since the node there last succeeded. */
  readonly loops: Map<string, Streak>;
  /** A tick. A step that fails because its action did is not counted again. */
  lastFailedAt?: number;
}

/** Finds agents that do nothing but fail, and nodes that fail again and again. */
export class Failures {
  readonly #records = new Map<string, Failed>();
  /** A step that fails before its run has done anything only says that there is no work, as a `check` does. */
  readonly #runsWithWork = new WeakSet<Run>();

  constructor(private readonly symptoms: Symptoms) {}

  nodeEnded(ctx: TickContext, node: Node, frame: Frame, outcome: Outcome): void {
    const { run, state, tick } = ctx;
    // An empty socket fails by design.
    const isAction = node.logic.action || (frame.state === null && !node.instant && node.kind !== "socket");
    const isStep = run !== null && stepOf(ctx.world, run) === node;
    if (!isAction && !isStep) return;
    const record: Failed = this.#records.get(state.id) ?? { loops: new Map() };
    this.#records.set(state.id, record);

    const tookTime = isAction && frame.state !== null && (frame.state as Action).since < tick;
    if (tookTime) {
      if (run) this.#runsWithWork.add(run);
      this.#report("Stuck", record.idle);
      record.idle = undefined;
    }
    if (outcome === "success") this.#endLoop(record, node.path);
    if (outcome !== "failure") return;
    // An action that tried and gave up, as a search does, counts only if nothing above it handles the failure.
    const failedAtOnce = isAction && !tookTime;
    const endsWork = isStep && this.#runsWithWork.has(run) && record.lastFailedAt !== tick;
    if (!failedAtOnce && !endsWork) return;
    record.lastFailedAt = tick;
    record.loops.set(node.path, extended(record.loops.get(node.path), ctx, node));
    if (failedAtOnce && state.actions === 0) record.idle = extended(record.idle, ctx, node);
  }

  /** Ends every streak, as the run does. */
  flush(): void {
    for (const record of this.#records.values()) {
      this.#report("Stuck", record.idle);
      for (const path of record.loops.keys()) this.#endLoop(record, path);
    }
    this.#records.clear();
  }

  #endLoop(record: Failed, path: string): void {
    this.#report("FailureLoop", record.loops.get(path));
    record.loops.delete(path);
  }

  #report(code: keyof typeof FEWEST, streak: Streak | undefined): void {
    if (!streak || streak.count < FEWEST[code] || streak.seconds < TOO_LONG) return;
    const { path, count, failure } = streak;
    const what = `${code === "Stuck" ? "did nothing else, and " : ""}failed ${count.toLocaleString("en")} times in a row`;
    this.symptoms.add({
      ...streak,
      code,
      key: path,
      explain: (stage) => ({ path, what, advice: failure ? `${failureCause(stage, failure)}; ${ADVICE}` : ADVICE }),
    });
  }
}

function extended(streak: Streak | undefined, { stage, agent, state }: TickContext, { path }: Node): Streak {
  const from = streak?.from ?? stage.t;
  const failure = state.lastFailure?.at === path ? state.lastFailure : null;
  const count = (streak?.count ?? 0) + 1;
  return { agent: agent.id, at: stage.positionOf(agent), from, seconds: stage.t - from, count, path, failure };
}
