import { isWithin } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import { SpatialHash } from "../core/spatial-hash.ts";
import { Agent, type Body, bySerial } from "./body.ts";
import type { Stage } from "./stage.ts";

const CELL = 16;
/** How far a walker may get from where it was filed, before all walkers are filed again. */
const SLACK = 4;

interface Entry {
  readonly body: Body;
  readonly at: Position;
}

/** A loose grid of bodies, which finds those near a place without following each step of the walkers. */
export class BodyGrid {
  private readonly cells = new SpatialHash<Entry>(CELL);
  private readonly entries = new Map<Body, Entry>();
  /** The agents that were walking when they were filed. */
  private readonly walkers = new Set<Agent>();
  /** The top speed among `walkers`, and a tick before which none of them was filed. */
  private fastest = 0;
  private since = 0;

  constructor(private readonly stage: Stage) {}

  /** Whether any of the bodies may be walking. */
  get hasWalkers(): boolean {
    return this.walkers.size > 0;
  }

  /** Files a body where it is now. A carried item is left out, since only its carrier can use it. */
  place(body: Body): void {
    this.remove(body);
    if (!(body instanceof Agent) && body.state.carriedBy !== null) return;
    const entry = { body, at: this.stage.positionOf(body) };
    this.entries.set(body, entry);
    this.cells.add(entry, entry.at);
    if (!(body instanceof Agent) || !body.state.walk) return;
    this.walkers.add(body);
    this.fastest = Math.max(this.fastest, body.state.walk.speed);
  }

  remove(body: Body): void {
    const entry = this.entries.get(body);
    if (!entry) return;
    this.entries.delete(body);
    this.cells.remove(entry, entry.at);
    if (body instanceof Agent) this.walkers.delete(body);
  }

  /** The bodies within `reach` of a place, in the order in which they were made. */
  near(at: Position, reach: number): Body[] {
    if (this.drift() > SLACK) this.refileWalkers();
    const loosely = reach + (this.hasWalkers ? SLACK : 0);
    const near: Body[] = [];
    for (const cell of this.cells.near(at, loosely)) {
      for (const entry of cell) {
        if (isWithin(at, entry.at, loosely) && isWithin(at, this.stage.positionOf(entry.body), reach))
          near.push(entry.body);
      }
    }
    return near.sort(bySerial);
  }

  /** The furthest that a walker can be from where it was filed. A tick is added, since arrivals are rounded. */
  private drift(): number {
    const ticks = this.stage.state.tick - this.since;
    return ticks === 0 ? 0 : this.stage.world.clock.secondsIn(Math.abs(ticks) + 1) * this.fastest;
  }

  private refileWalkers(): void {
    this.fastest = 0;
    this.since = this.stage.state.tick;
    for (const agent of [...this.walkers]) this.place(agent);
  }
}
