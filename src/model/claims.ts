import { NONE } from "../core/value.ts";
import type { Agent } from "./body.ts";

/** Who holds each mark, seat, slot and target. It is derived from the agents' own lists of claims. */
export class Claims {
  private readonly holders = new Map<string, Agent[]>();

  holdersOf(claim: string): readonly Agent[] {
    return this.holders.get(claim) ?? NONE;
  }

  add(claim: string, agent: Agent): void {
    this.holders.get(claim)?.push(agent) ?? this.holders.set(claim, [agent]);
  }

  remove(claim: string, agent: Agent): void {
    const holders = this.holders.get(claim) ?? [];
    if (holders.length > 1) holders.splice(holders.indexOf(agent), 1);
    else this.holders.delete(claim);
  }
}
