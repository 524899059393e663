import { NEVER } from "../core/clock.ts";
import type { Agent } from "./body.ts";

/** Slots in a block, as a power of two. */
const BLOCK_BITS = 4;

/**
 * The tick on which each agent is next due, by roster slot. A scan of one flat array keeps spawn order, and sees wakes
 * from earlier agents in the same tick. It skips each block of slots in which nobody is due.
 */
export class WakeSchedule {
  /** No agent is due before this. */
  earliest = NEVER;
  private due: number[] = [];
  /** For each block, a tick before which none of its agents is due. */
  private blocks: number[] = [];

  /** Adds a slot at the end. */
  push(tick: number): void {
    const slot = this.due.push(NEVER) - 1;
    this.blocks[slot >> BLOCK_BITS] ??= NEVER;
    this.bringForward(slot, tick);
  }

  /** Drops slots, and renumbers the rest. */
  keepOnly(isKept: (slot: number) => boolean): void {
    const kept = this.due.filter((_, slot) => isKept(slot));
    [this.due, this.blocks] = [[], []];
    for (const tick of kept) this.push(tick);
  }

  bringForward(slot: number, tick: number): void {
    const block = slot >> BLOCK_BITS;
    if (tick < (this.due[slot] as number)) this.due[slot] = tick;
    if (tick < (this.blocks[block] as number)) this.blocks[block] = tick;
    if (tick < this.earliest) this.earliest = tick;
  }

  bringAllForward(tick: number): void {
    this.due.fill(tick);
    this.blocks.fill(tick);
    this.earliest = tick;
  }

  /** Visits the slots that are due, in order. A visited slot is not due again until something brings it forward. */
  sweep(tick: number, visit: (slot: number) => void): void {
    if (this.earliest > tick) return;
    const { blocks } = this;
    let earliest = NEVER;
    this.earliest = NEVER;
    for (let block = 0; block < blocks.length; block++) {
      if ((blocks[block] as number) <= tick) this.sweepBlock(block, tick, visit);
      if ((blocks[block] as number) < earliest) earliest = blocks[block] as number;
    }
    if (earliest < this.earliest) this.earliest = earliest;
  }

  private sweepBlock(block: number, tick: number, visit: (slot: number) => void): void {
    const { due, blocks } = this;
    let earliest = NEVER;
    blocks[block] = NEVER;
    for (let slot = block << BLOCK_BITS; slot >> BLOCK_BITS === block && slot < due.length; slot++) {
      const at = due[slot] as number;
      if (at <= tick) {
        due[slot] = NEVER;
        visit(slot);
      } else if (at < earliest) earliest = at;
    }
    if (earliest < (blocks[block] as number)) blocks[block] = earliest;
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
    for (const schedule of this.schedules) schedule.push(firstTick);
  }

  remove(agent: Agent): void {
    agent.gone = true;
    this.removedCount++;
  }

  /** Closes the gaps that removals left. Only between ticks, since it renumbers the slots. */
  compact(): void {
    if (this.removedCount === 0) return;
    for (const schedule of this.schedules) schedule.keepOnly((slot) => !this.at(slot).gone);
    this.slots = this.slots.filter((agent) => !agent.gone);
    for (const [slot, agent] of this.slots.entries()) agent.slot = slot;
    this.removedCount = 0;
  }
}
