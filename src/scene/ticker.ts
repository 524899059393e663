import type { SceneEvent } from "../../schemas/events.ts";
import { NEVER } from "../core/clock.ts";
import { LIMITS } from "../core/limits.ts";
import { EventLog } from "../model/event-log.ts";
import type { Stage } from "../model/stage.ts";
import type { System } from "../model/system.ts";
import { updateAgent } from "./update-agent.ts";
/** Runs a stage's ticks, and skips those on which nothing is due. */
export class Ticker {
  /** The systems that have a part in the tick. */
  private readonly phases: readonly System[];

  constructor(
    readonly stage: Stage,
    /** Nobody sleeps. This is slow, and is there to show that sleeping changes nothing. */
    private readonly everyTick: boolean,
  ) {
    this.phases = stage.systems.filter((system) => system.run);
    stage.settle();
    for (const system of stage.systems) system.start?.();
  }

  /** The first tick after the present one on which anything may happen. */
  get nextDue(): number {
    const { state, roster, events } = this.stage;
    let due = this.everyTick ? 0 : roster.updates.earliest;
    for (const phase of this.phases) due = Math.min(due, phase.nextDue ?? NEVER);
    if (events.tracer) due = Math.min(due, events.tracer.nextSample(state.tick));
    return Math.max(state.tick + 1, due);
  }

  get nextAlarm(): number {
    return Math.min(...this.stage.systems.map((system) => system.nextAlarm ?? NEVER));
  }

  /** False if it stopped short, between two ticks, for having done `maxSteps` of work. */
  advanceTo(tick: number, maxSteps: number, minUnweightedSteps = 0, beforeTick?: () => void): boolean {
    const { state, work } = this.stage;
    const limit = work.total + maxSteps;
    const least = work.spent + minUnweightedSteps;
    while (state.tick < tick) {
      if (work.total >= limit && work.spent >= least) return false;
      beforeTick?.();
      const due = this.nextDue;
      state.tick = Math.min(due, tick);
      if (due <= tick) this.run(this.everyTick);
    }
    return true;
  }

  /** Runs unheard until a wanted event, `tick` or `maxSteps`, and returns the tick reached. Discard the stage afterwards. */
  runAhead(tick: number, maxSteps: number, isWanted: (event: SceneEvent) => boolean): number {
    const { stage } = this;
    const limit = stage.work.total + maxSteps;
    let last = tick;
    stage.log = () => {};
    stage.events = new EventLog(stage.events.seq);
    stage.events.listeners.add((event) => {
      if (isWanted(event)) last = stage.state.tick;
    });
    while (stage.state.tick < last && stage.work.total < limit) this.advanceTo(Math.min(this.nextDue, last), Infinity);
    return stage.state.tick;
  }

  /** Runs the present tick: each system's part, and then the agents that are due, in the order of their spawning. */
  run(everything: boolean): void {
    const { stage } = this;
    const { roster, work } = stage;
    const { tick } = stage.state;
    roster.compact();
    work.steps += 1 + (roster.length >> 6);
    work.searchLimit = work.search + LIMITS.tickMapWork;
    stage.cursor = -1;
    stage.present = roster.length;
    if (everything) roster.updates.bringAllForward(tick);
    for (const phase of this.phases) phase.run?.(everything);
    roster.updates.sweep(tick, this.update);
    stage.cursor = Number.POSITIVE_INFINITY;
    work.heavy = 0;
    stage.pruneWatchers();
    stage.events.tracer?.tickEnded(stage);
  }

  private readonly update = (slot: number): void => {
    const { stage } = this;
    const agent = stage.roster.at(slot);
    if (agent.gone) return;
    stage.cursor = slot;
    updateAgent(stage, agent);
    stage.settle();
  };
}
