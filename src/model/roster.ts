import { NEVER } from "../core/clock.ts";
import type { Agent } from "./body.ts";

/**
 * The tick on which each agent is next due, by roster slot. Scanning one flat array costs about a nanosecond an agent,
 * keeps spawn order, and sees wakes from earlier agents in the same tick.
 */
export class WakeSchedule {
  due: number[] = [];
  /** No agent is due before this. */
  earliest = NEVER;

  bringForward(slot: number, tick: number): void {
    if (tick < (this.due[slot] as number)) this.due[slot] = tick;
    if (tick < this.earliest) this.earliest = tick;
  }

  bringAllForward(tick: number): void {
    this.due.fill(tick);
    this.earliest = tick;
  }

  /** Visits the slots that are due, in order. A visited slot is not due again until something brings it forward. */
  sweep(tick: number, visit: (slot: number) => void): void {
    if (this.earliest > tick) return;
    const { due } = this;
    let earliest = NEVER;
    this.earliest = NEVER;
    for (let slot = 0; slot < due.length; slot++) {
      const at = due[slot] as number;
      if (at <= tick) {
        due[slot] = NEVER;
        visit(slot);
      } else if (at < earliest) earliest = at;
    }
    if (earliest < this.earliest) this.earliest = earliest;
  }
}

/** The agents in spawn order, and when each is next due. */
export class Roster {
  readonly updates = new WakeSchedule();
  private readonly schedules = [this.updates];
  private slots: Agent[] = [];
  private removedCount = 0;

  get size(): number {
    return this.slots.length - this.removedCount;
  }

  /** How many slots there are, gaps included. */
  get length(): number {
    return this.slots.length;
  }

  /** The agents that are here. Later arrivals and removals may or may not show in it. */
  get agents(): readonly Agent[] {
    return this.removedCount === 0 ? this.slots : this.slots.filter((agent) => !agent.gone);
  }

  /** The agents that take part in the scene: all but the travellers that are frozen. */
  get active(): readonly Agent[] {
    return this.slots.filter((agent) => !agent.gone && !agent.isFrozen);
  }

  /** Another schedule by slot, for a system that looks at each agent only now and then. Ask before any agent is added. */
  newSchedule(): WakeSchedule {
    const schedule = new WakeSchedule();
    this.schedules.push(schedule);
    return schedule;
  }

  at(slot: number): Agent {
    return this.slots[slot] as Agent;
  }

  add(agent: Agent, firstTick: number): void {
    agent.slot = this.slots.push(agent) - 1;
    for (const schedule of this.schedules) {
      schedule.due.push(NEVER);
      schedule.bringForward(agent.slot, firstTick);
    }
  }

  remove(agent: Agent): void {
    agent.gone = true;
    this.removedCount++;
  }

  /** Closes the gaps that removals left. Only between ticks, since it renumbers the slots. */
  compact(): void {
    if (this.removedCount === 0) return;
    for (const schedule of this.schedules) schedule.due = schedule.due.filter((_, slot) => !this.at(slot).gone);
    this.slots = this.slots.filter((agent) => !agent.gone);
    for (const [slot, agent] of this.slots.entries()) agent.slot = slot;
    this.removedCount = 0;
  }
}
