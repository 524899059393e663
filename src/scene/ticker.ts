import { NEVER } from "../core/clock.ts";
import { LIMITS } from "../core/limits.ts";
import { Sources } from "../interrupt/sources.ts";
import type { Stage } from "../model/stage.ts";
import { Turn } from "../model/turn.ts";
import type { Job } from "../model/world.ts";
import { settle } from "../population/settle.ts";
import { update } from "../population/update.ts";
import { changeShift } from "../routine/shift.ts";
import { Perception } from "../senses/perceive.ts";

/** Runs a stage's ticks, and skips those on which nothing is due. */
export class Ticker {
  /** The next tick on which a shift may change. */
  nextShift = NEVER;
  private readonly jobs: Job[];
  private readonly perception: Perception;
  private readonly sources: Sources;

  constructor(
    readonly stage: Stage,
    /** Nobody sleeps. It is slow, and is there to show that sleeping changes nothing. */
    private readonly everyTick: boolean,
  ) {
    this.jobs = [...new Set([...stage.world.archetypes.values()].flatMap(({ job }) => job ?? []))];
    this.perception = new Perception(stage);
    this.sources = new Sources(stage);
    this.changeShifts();
  }

  /** The first tick after the present one on which anything may happen. */
  get nextDue(): number {
    const { state, roster } = this.stage;
    const due = Math.min(roster.updates.earliest, this.nextShift, this.perception.nextDue, this.sources.nextDue);
    return this.everyTick ? state.tick + 1 : Math.max(state.tick + 1, due);
  }

  /** False if it stopped short, between two ticks, for having done `maxSteps` of work. */
  advanceTo(tick: number, maxSteps: number): boolean {
    const { stage } = this;
    const limit = stage.work + maxSteps;
    while (stage.state.tick < tick) {
      if (stage.work >= limit) return false;
      const due = this.nextDue;
      stage.state.tick = Math.min(due, tick);
      if (due <= tick) this.run(this.everyTick);
    }
    return true;
  }

  /** Runs the present tick. */
  run(forEveryone: boolean): void {
    const { stage } = this;
    const { roster } = stage;
    const { tick } = stage.state;
    roster.compact();
    stage.steps += 1 + (roster.length >> 6);
    stage.mapEffortLimit = (stage.terrain?.effort ?? 0) + LIMITS.tickMapWork;
    stage.cursor = -1;
    stage.present = roster.length;
    if (forEveryone) {
      roster.updates.bringAllForward(tick);
      roster.visits.bringAllForward(tick);
      stage.stale.customers = true;
      stage.stir();
    }
    if (tick >= this.nextShift) this.changeShifts();
    this.perception.run();
    this.sources.run(this.settle);
    roster.updates.sweep(tick, this.update);
    stage.cursor = Number.POSITIVE_INFINITY;
    stage.heavyWork = 0;
    stage.pruneWatchers();
  }

  private readonly settle = (): void => settle(this.stage);

  private readonly update = (slot: number): void => {
    const { stage } = this;
    const agent = stage.roster.at(slot);
    if (agent.gone) return;
    stage.cursor = slot;
    update(stage, agent);
    settle(stage);
  };

  private changeShifts(): void {
    const { stage, jobs } = this;
    const { tick } = stage.state;
    this.nextShift = jobs.reduce((first, job) => Math.min(first, job.nextChange(tick)), NEVER);
    const onShift = new Map(jobs.map((job) => [job, job.isOnShift(tick)]));
    for (const agent of stage.roster.agents) {
      const isOn = agent.archetype.job !== null && onShift.get(agent.archetype.job) === true;
      if (agent.gone || isOn === agent.state.onShift) continue;
      changeShift(new Turn(stage, agent), isOn);
      settle(stage);
    }
  }
}
