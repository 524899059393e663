import type { Body } from "../model/body.ts";
import { claimOn, Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import type { System } from "../model/system.ts";
export const seatClaim = (seat: Body): string => claimOn(seat, "seat");

/** Indexes the seats that nobody holds. When a whole town wants to sit, these are far fewer than all seats. */
export class Seats implements System {
  readonly vacant = new Set<Entity>();
  private readonly byClaim = new Map<string, Entity>();

  constructor(private readonly stage: Stage) {}

  added(body: Body): void {
    if (body instanceof Entity) this.reshaped(body, body.shape);
    else for (const claim of body.state.claims) this.update(claim);
  }

  removed(body: Body): void {
    if (body instanceof Entity) this.reshaped(body, body.shape);
  }

  reshaped(entity: Entity, before: EntityShape): void {
    if (!entity.shape.seat && !before.seat) return;
    const claim = seatClaim(entity);
    this.vacant.delete(entity);
    if (entity.shape.seat && !entity.gone) this.byClaim.set(claim, entity);
    else this.byClaim.delete(claim);
    this.update(claim);
  }

  /** Call it whenever a seat is claimed or released. */
  update(claim: string): void {
    const seat = this.byClaim.get(claim);
    if (seat && this.stage.claims.holdersOf(claim).length > 0) this.vacant.delete(seat);
    else if (seat) this.vacant.add(seat);
  }
}
