import type { Platform } from "../core/platform.ts";
import type { Greeting, PeerAsk } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { Enqueue, Output } from "../scene/output.ts";
import type { PeersState } from "../storage/format.ts";
import type { Records } from "../storage/records.ts";
import { Arrivals } from "./arrivals.ts";
import { Departures } from "./departures.ts";
import { Lease } from "./lease.ts";
import { LeaseTable } from "./lease-table.ts";
import { callPeer, type PeerCall } from "./peer-call.ts";

export const newPeers = (): PeersState => ({
  departures: { made: 0, journeys: [] },
  lease: { home: null, made: 0, term: null },
  lent: [],
  wentTo: null,
});

/** A scene's calls to and from other objects: both sides of travel, and both sides of the shared interrupt cap. */
export class Peers implements Output<PeersState> {
  readonly departures: Departures;
  readonly lease: Lease;
  readonly table: LeaseTable;
  /** In the object of an own agent, the scene that the agent has travelled to. */
  wentTo: string | null;

  readonly #hosted: HostedScene;
  readonly #arrivals: Arrivals;
  readonly #platform: Platform;
  readonly #enqueue: Enqueue<Peers>;
  readonly #calls: PeerCall[] = [];

  constructor(hosted: HostedScene, state: PeersState, records: Records, platform: Platform, enqueue: Enqueue<Peers>) {
    this.departures = new Departures(hosted, this, state.departures);
    this.lease = new Lease(hosted, state.lease);
    this.table = new LeaseTable(hosted, state.lent);
    this.wentTo = state.wentTo;
    this.#hosted = hosted;
    this.#arrivals = new Arrivals(hosted, this, records);
    this.#platform = platform;
    this.#enqueue = enqueue;
    hosted.onReset((cause) => {
      if (cause === "save") this.wentTo = null;
    });
  }

  get nextAlarm(): number {
    return Math.min(this.departures.nextAlarm, this.lease.nextAlarm);
  }

  /** Answers a call from another object. */
  reply(ask: PeerAsk): unknown {
    switch (ask.type) {
      case "greet":
        return { instance: this.#hosted.header.instance } satisfies Greeting;
      case "arrive":
        return this.#arrivals.decide(ask);
      case "acquire":
        return this.table.acquire(ask);
      case "release":
        return this.table.release(ask);
    }
  }

  prepare(): void {
    this.#calls.push(...this.departures.dueCalls(), ...this.lease.dueCalls());
  }

  store(): PeersState {
    const { departures, lease, table, wentTo } = this;
    this.#arrivals.store();
    return { departures: departures.state, lease: lease.state, lent: table.store(), wentTo };
  }

  send(): void {
    const { instance } = this.#hosted.header;
    for (const { request, onAnswer } of this.#calls.splice(0)) {
      void callPeer(this.#platform, request).then((answer) =>
        // The scene may have been deleted and created again meanwhile.
        this.#enqueue((current) => current.#hosted.header.instance === instance && onAnswer(current, answer)),
      );
    }
  }
}
