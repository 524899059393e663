import type { Outcome } from "../../../schemas/common.ts";
import type { Frame } from "../../model/frame.ts";
import type { Node } from "../../model/node.ts";
import type { Stage } from "../../model/stage.ts";
import { TickContext } from "../../model/tick-context.ts";
import type { Tracer } from "../../model/tracer.ts";
import type { World } from "../../model/world.ts";
import { runningNodes } from "../../tree/frames.ts";
import { Coverage } from "./coverage.ts";
import { Failures } from "./failures.ts";
import { Samples } from "./samples.ts";
import { type HealthProblem, Symptoms } from "./symptoms.ts";
import { Waits } from "./waits.ts";

/** Scene seconds between samples. A longer run spreads its samples out, so that sleeping through it stays cheap. */
const SAMPLE_INTERVAL = 5;
const MOST_SAMPLES = 10_000;

/** Watches a run of `seconds`, and says what went wrong in it. */
export class HealthCheck implements Tracer {
  readonly coverage: Coverage;
  readonly #symptoms = new Symptoms();
  readonly #failures = new Failures(this.#symptoms);
  readonly #waits = new Waits(this.#symptoms);
  readonly #samples = new Samples(this.#symptoms);
  readonly #period: number;
  /** Set on tick 0. */
  #stage!: Stage;

  constructor(
    world: World,
    private readonly seconds: number,
  ) {
    this.coverage = new Coverage(world);
    this.#period = world.clock.periodOf(Math.max(SAMPLE_INTERVAL, seconds / MOST_SAMPLES));
  }

  nextSample(tick: number): number {
    return tick + this.#period - (tick % this.#period);
  }

  tickEnded(stage: Stage): void {
    // A live update or a save makes new agents, on a new stage.
    if (stage !== this.#stage) this.#samples.flush();
    this.#stage = stage;
    if (stage.state.tick % this.#period !== 0) return;
    this.#samples.take(stage);
    this.coverage.sample(stage);
  }

  nodeEnded(ctx: TickContext, node: Node, frame: Frame, outcome: Outcome): void {
    this.#failures.nodeEnded(ctx, node, frame, outcome);
    this.#waits.nodeEnded(ctx, node, frame, outcome);
    this.coverage.nodeEnded(ctx, node, frame, outcome);
  }

  /** Call when a save has been loaded, since no streak of failures lasts through the jump in time. */
  restart(): void {
    this.#failures.flush();
  }

  /** Call once, when the run is over. */
  finish(): HealthProblem[] {
    const stage = this.#stage;
    for (const agent of stage.roster.active) {
      const ctx = new TickContext(stage, agent);
      ctx.run = agent.state.run;
      for (const { node, frame } of runningNodes(stage.world, agent.state))
        this.nodeEnded(ctx, node, frame, "cancelled");
    }
    this.#failures.flush();
    this.#waits.flush();
    this.#samples.flush();
    return [...withoutRepeats(this.#symptoms.problems(stage)), ...this.coverage.problems(stage, this.seconds)];
  }
}

/** An agent that is stuck is also in a loop. The loop is news only if it lasted longer, or caught other agents. */
function withoutRepeats(problems: HealthProblem[]): HealthProblem[] {
  const stuck = new Map(problems.filter(({ code }) => code === "Stuck").map((each) => [each.path, each]));
  return problems.filter(({ code, path, seconds, agents }) => {
    const same = code === "FailureLoop" && stuck.get(path);
    return !same || seconds > same.seconds || agents.length > same.agents.length;
  });
}
