import type { HostedScene } from "../host/hosted-scene.ts";
import type { Greeting, PeerAsk } from "../host/protocol.ts";
import type { Records } from "../storage/records.ts";
import { Arrivals } from "./arrivals.ts";
import { Departures, type DeparturesState } from "./departures.ts";
import type { Errand } from "./errand.ts";
import { Lease, type LeaseState } from "./lease.ts";
import { LeaseTable, type TableEntry } from "./lease-table.ts";

export interface PeersState {
  departures: DeparturesState;
  lease: LeaseState;
  lent: TableEntry[];
  wentTo: string | null;
}

export const newPeers = (): PeersState => ({
  departures: { made: 0, journeys: [] },
  lease: { home: null, made: 0, term: null },
  lent: [],
  wentTo: null,
});

/** A scene's dealings with other objects: both sides of travel, and both sides of the shared cap. */
export class Peers {
  readonly departures: Departures;
  readonly arrivals: Arrivals;
  readonly lease: Lease;
  readonly table: LeaseTable;
  /** The scene that this object's own agent has travelled to. */
  wentTo: string | null;

  readonly #hosted: HostedScene;
  #errands: Errand[] = [];

  constructor(hosted: HostedScene, records: Records, state: PeersState) {
    this.#hosted = hosted;
    this.departures = new Departures(hosted, state.departures);
    this.arrivals = new Arrivals(hosted, records);
    this.lease = new Lease(hosted, state.lease);
    this.table = new LeaseTable(hosted, state.lent);
    this.wentTo = state.wentTo;
  }

  get nextAlarm(): number {
    return Math.min(this.departures.nextAlarm, this.lease.nextAlarm);
  }

  reply(ask: PeerAsk): unknown {
    switch (ask.type) {
      case "greet":
        return { instance: this.#hosted.header.instance } satisfies Greeting;
      case "arrive":
        return this.arrivals.judge(ask);
      case "acquire":
        return this.table.acquire(ask);
      case "release":
        return this.table.release(ask);
    }
  }

  /** Call before a commit, which it may make due. */
  planErrands(): void {
    this.#errands.push(...this.departures.errands(), ...this.lease.errands());
  }

  /** Call after the commit. */
  takeErrands(): Errand[] {
    return this.#errands.splice(0);
  }

  store(): PeersState {
    const { departures, lease, table, wentTo } = this;
    return { departures: departures.state, lease: lease.state, lent: table.store(), wentTo };
  }
}
