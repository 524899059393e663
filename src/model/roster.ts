import { NEVER } from "../core/clock.ts";
import type { Agent } from "./body.ts";

/**
 * The tick on which each agent is next due for something. Scanning one flat array costs about a nanosecond an agent,
 * and gives spawn order, and wakes from earlier agents in the same tick, for nothing.
 */
export class Timetable {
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

  /** Visits the slots that are due, in order. Each is then due never, unless something brings it forward. */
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

/** The agents in spawn order, and when each must next be updated or looked for by interest spots. */
export class Roster {
  readonly updates = new Timetable();
  readonly visits = new Timetable();
  private slots: Agent[] = [];
  private leavers = 0;

  get size(): number {
    return this.slots.length - this.leavers;
  }

  /** How many slots there are, gaps included. */
  get length(): number {
    return this.slots.length;
  }

  /** The agents that are here. Later arrivals and removals may or may not show in it. */
  get agents(): readonly Agent[] {
    return this.leavers === 0 ? this.slots : this.slots.filter((agent) => !agent.gone);
  }

  at(slot: number): Agent {
    return this.slots[slot] as Agent;
  }

  add(agent: Agent, firstTick: number): void {
    agent.slot = this.slots.push(agent) - 1;
    for (const table of [this.updates, this.visits]) {
      table.due.push(NEVER);
      table.bringForward(agent.slot, firstTick);
    }
  }

  remove(agent: Agent): void {
    agent.gone = true;
    this.leavers++;
  }

  /** Closes the gaps that removals left. Only between ticks, since it renumbers the slots. */
  compact(): void {
    if (this.leavers === 0) return;
    for (const table of [this.updates, this.visits]) table.due = table.due.filter((_, slot) => !this.at(slot).gone);
    this.slots = this.slots.filter((agent) => !agent.gone);
    for (const [slot, agent] of this.slots.entries()) agent.slot = slot;
    this.leavers = 0;
  }
}
