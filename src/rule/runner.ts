import { NEVER } from "../core/clock.ts";
import type { ClockProgress } from "../core/game-clock.ts";
import { LIMITS } from "../core/limits.ts";
import type { Stage } from "../model/stage.ts";
import { standIn } from "../model/stand-in.ts";
import type { AgentState } from "../model/state.ts";
import type { System } from "../model/system.ts";
import { TickContext } from "../model/tick-context.ts";
import { LIGHT_WORK } from "../model/work-budget.ts";
import { runInstant } from "../tree/interpreter.ts";
import type { Rule } from "./rule.ts";

export interface RulesState {
  /** The fields of an agent that instant nodes keep between runs. */
  rules: Pick<AgentState, "random" | "faults" | "cooling">;
}

declare module "../model/state.ts" {
  interface SceneState extends Readonly<RulesState> {}
}

declare module "../model/world.ts" {
  interface World {
    readonly rules: readonly Rule[];
  }
}

/** The `agent` of the events that rules cause. No body can have this id. */
const THE_SCENE = "";

/** Nodes are run by an agent, so a rule borrows a blank one that is not on the stage and is never woken. */
class RuleContext extends TickContext {
  constructor(stage: Stage) {
    super(stage, standIn(stage, { ...stage.state.rules, id: THE_SCENE }));
  }

  override watch(): void {}
}

/** The part of a tick in which the scene's own rules run. It needs no record of which have run: the clock says. */
export class Rules implements System {
  nextDue = NEVER;
  private lastRunAt = -1;

  constructor(private readonly stage: Stage) {}

  get nextAlarm(): number {
    return this.nextDue;
  }

  start(): void {
    const { world, gameClock, state } = this.stage;
    this.nextDue = world.rules.reduce((first, rule) => Math.min(first, rule.next(gameClock, state.tick)), NEVER);
  }

  run(): void {
    const { gameClock, state } = this.stage;
    if (state.tick === this.lastRunAt || (state.tick > 0 && state.tick < this.nextDue)) return;
    this.lastRunAt = state.tick;
    // A new scene runs the rules that are `at` its very start.
    const start = state.tick === 0 && gameClock.progress(0);
    this.clockSet(start ? { ...start, gameTime: start.gameTime - 1e-3 } : gameClock.progress(state.tick - 1));
  }

  /** Runs each rule that has come due since `before`, once, in the order in which they were last due. */
  clockSet(before: ClockProgress): void {
    const { world, gameClock, state } = this.stage;
    const now = gameClock.progress(state.tick);
    const due = world.rules.flatMap((rule) => {
      const time = rule.lastDue(gameClock, before, now);
      return time === undefined ? [] : { rule, time };
    });
    this.stage.work.steps += world.rules.length;
    for (const { rule } of due.sort((a, b) => a.time - b.time)) this.perform(rule);
    this.start();
  }

  private perform(rule: Rule): void {
    const { stage } = this;
    const ctx = new RuleContext(stage);
    if (ctx.passes(rule.when)) runInstant(ctx, rule.do);
    if (ctx.exhausted)
      ctx.logError(rule.do.path, `over ${LIMITS.updateSteps} steps, so the rule was cut short; do less in it`);
    const { random, faults, cooling } = ctx.state;
    (stage.state as RulesState).rules = { random, faults, cooling };
    const done = ctx.effort + ctx.evaluations;
    stage.work.steps += done;
    if (done > LIGHT_WORK) stage.work.heavy += done;
    stage.settle();
  }
}
