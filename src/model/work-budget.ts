import { NEVER } from "../core/clock.ts";
import { LIMITS } from "../core/limits.ts";
import { valueVisits } from "../core/value.ts";
import type { Agent } from "./body.ts";
import type { Stage } from "./stage.ts";
import type { AgentState } from "./state.ts";
import type { World } from "./world.ts";

/** An update that does no more work than this is never cut short. */
export const LIGHT_WORK = 1_000;
const PARTS_IN_A_STEP = 16;

/**
 * The budget of one agent's update: how much work it has done, whether it may do more, and when the agent must next be
 * woken.
 */
export class WorkBudget {
  readonly state: AgentState;
  /** The agent's own tick. */
  now: number;
  /** The scene tick by which the agent must be updated again. */
  wakeAt = NEVER;
  steps = 0;
  /** Expressions evaluated. */
  evaluations = 0;
  /** A stop is waiting for a hold, so no node may start outside that hold. */
  stopping = false;
  /** Inside a `finally` or a signal's handler, which run even while `stopping`. */
  inHandler = false;
  /** The `effort` when the present handler began. */
  effortBeforeHandler = 0;
  private overran = false;
  private readonly searchBefore: number;
  private readonly partsBefore = valueVisits.parts;

  constructor(
    readonly stage: Stage,
    readonly agent: Agent,
  ) {
    this.state = agent.state;
    this.searchBefore = stage.work.search;
    this.now = agent.ownTick(stage.state.tick);
  }

  get world(): World {
    return this.stage.world;
  }

  get tick(): number {
    return this.stage.state.tick;
  }

  /** The update has done so much work that it must be looping. */
  get exhausted(): boolean {
    return this.steps > LIMITS.updateSteps || this.overran;
  }

  /** The work of comparing and measuring large values, in steps. */
  get valueWork(): number {
    return Math.floor((valueVisits.parts - this.partsBefore) / PARTS_IN_A_STEP);
  }

  /** The update's steps, with its path searches and its work on large values. */
  get effort(): number {
    return this.steps + this.stage.work.search - this.searchBefore + this.valueWork;
  }

  /** No node may start now. */
  get mustWait(): boolean {
    const { effort } = this;
    if (effort > LIGHT_WORK && this.isOverShare(effort)) return true;
    if (this.inHandler) return false;
    const { search, searchLimit } = this.stage.work;
    if (search <= searchLimit) return this.stopping || this.agent.gone;
    this.wakeIn(1);
    return true;
  }

  /**
   * A tree that passes its share of a tick goes on in the next. A handler cannot, so it gets five shares and is then
   * cut off.
   */
  private isOverShare(effort: number): boolean {
    const share = this.stage.work.isOverBudget ? LIGHT_WORK : LIMITS.updateSteps;
    if (this.inHandler) this.overran ||= effort - this.effortBeforeHandler > 5 * share;
    else if (effort > share) this.wakeIn(1);
    return this.exhausted || (!this.inHandler && effort > share);
  }

  wakeIn(ticks: number): void {
    const tick = this.stage.state.tick + ticks;
    if (tick < this.wakeAt) this.wakeAt = tick;
  }

  /** Whether an own tick has come. If it has not, the agent wakes for it. */
  reached(ownTick: number): boolean {
    if (this.now >= ownTick) return true;
    this.wakeIn(ownTick - this.now);
    return false;
  }

  /** Like `reached`, for a scene tick. */
  reachedInScene(tick: number): boolean {
    return this.reached(tick - this.tick + this.now);
  }
}
