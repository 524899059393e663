import { OWN_OBJECT, ownerOf } from "../../schemas/own.ts";
import type { Origin } from "../../schemas/travel.ts";
import { hashText } from "../../src/core/hash.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { quote } from "../../src/core/suggest.ts";
import { HostRefusal } from "../core/failure.ts";
import type { Arrival, Verdict } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { Records } from "../storage/records.ts";
import type { Peers } from "./peers.ts";

/** A sender's ledger is in the record with this id plus a hash of the sender's instance. Receipts have higher ids. */
const FIRST_SLOT = 2 ** 29;

/** The verdicts that one sender may still ask for again. Settled ones are dropped, so a ledger stays within one row. */
interface Ledger {
  settledBelow: number;
  verdicts: (Verdict & { n: number })[];
}

/** The ledgers that share one record, by the sender's instance. */
type Slot = Record<string, Ledger>;

/**
 * The destination's side of travel. Each journey is decided once, and the verdict is committed with the agent's spawn.
 */
export class Arrivals {
  readonly #hosted: HostedScene;
  readonly #peers: Peers;
  readonly #records: Records;
  readonly #unstored = new Map<number, Slot>();

  constructor(hosted: HostedScene, peers: Peers, records: Records) {
    this.#hosted = hosted;
    this.#peers = peers;
    this.#records = records;
  }

  decide(arrival: Arrival): Verdict {
    const { header } = this.#hosted;
    const { from, n, instance } = arrival;
    if (instance !== header.instance) throw new Refusal("notFound", "the scene that was greeted has been deleted");
    const [id, slot] = this.#slotOf(from.instance);
    const ledger = slot[from.instance] ?? { settledBelow: 0, verdicts: [] };
    if (n < ledger.settledBelow) throw new HostRefusal(409, "this journey has been settled");
    const earlier = ledger.verdicts.find((verdict) => verdict.n === n);
    if (earlier) return earlier;

    const verdict = { n, refusal: this.#admit(arrival) };
    const settledBelow = Math.max(ledger.settledBelow, arrival.settledBelow);
    const verdicts = [...ledger.verdicts.filter(({ n }) => n >= settledBelow), verdict];
    this.#unstored.set(id, { ...slot, [from.instance]: { settledBelow, verdicts } });
    this.#hosted.markDirty("peers");
    return verdict;
  }

  /** Whether a later journey from the same sender has shown that it heard this verdict. */
  isSettled({ instance, n }: Origin): boolean {
    const [, slot] = this.#slotOf(instance);
    return n < (slot[instance]?.settledBelow ?? 0);
  }

  /** Call inside the commit's transaction. */
  store(): void {
    for (const [id, slot] of this.#unstored) this.#records.put(id, JSON.stringify(slot));
    this.#unstored.clear();
  }

  #slotOf(instance: string): [id: number, Slot] {
    const id = FIRST_SLOT + (hashText(instance) >>> 3);
    return [id, this.#unstored.get(id) ?? this.#records.getJson<Slot>(id) ?? {}];
  }

  #admit({ traveller, at, from, n }: Arrival): string | null {
    const hosted = this.#hosted;
    const { id } = hosted.header;
    try {
      hosted.apply({
        type: "arrive",
        body: { traveller, at, from: ownerOf(from.scene) ? OWN_OBJECT : from.scene, origin: { ...from, n } },
      });
      this.#peers.wentTo = null;
      return null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return `${quote(id)} refused it: ${error.message}`.slice(0, 500);
    }
  }
}
