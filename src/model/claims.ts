import { type Agent, claimOn, type Entity } from "./body.ts";

const NOBODY: readonly Agent[] = [];

/** Who holds each mark, seat, slot and target. It is derived from the agents' own lists of claims. */
export class Claims {
  /** The seats that nobody holds. When a whole town wants to sit, these are far fewer than all seats. */
  readonly vacantSeats = new Set<Entity>();
  private readonly holders = new Map<string, Agent[]>();
  private readonly seats = new Map<string, Entity>();

  holdersOf(claim: string): readonly Agent[] {
    return this.holders.get(claim) ?? NOBODY;
  }

  add(claim: string, agent: Agent): void {
    this.holders.get(claim)?.push(agent) ?? this.holders.set(claim, [agent]);
    this.refile(claim);
  }

  remove(claim: string, agent: Agent): void {
    const holders = this.holders.get(claim) ?? [];
    if (holders.length > 1) holders.splice(holders.indexOf(agent), 1);
    else this.holders.delete(claim);
    this.refile(claim);
  }

  /** An entity that is or was a seat has come, changed or gone. */
  noteSeat(entity: Entity): void {
    const claim = claimOn(entity, "seat");
    this.vacantSeats.delete(entity);
    if (entity.shape.seat && !entity.gone) this.seats.set(claim, entity);
    else this.seats.delete(claim);
    this.refile(claim);
  }

  private refile(claim: string): void {
    const seat = this.seats.get(claim);
    if (seat && this.holders.has(claim)) this.vacantSeats.delete(seat);
    else if (seat) this.vacantSeats.add(seat);
  }
}
