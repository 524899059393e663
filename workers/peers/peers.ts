import type { SceneEvent } from "../../schemas/events.ts";
import { ownerOf } from "../../schemas/own.ts";
import type { Platform } from "../core/platform.ts";
import type { Greeting, PeerAsk } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { Enqueue, Output } from "../scene/output.ts";
import type { PeersState } from "../storage/format.ts";
import type { Records } from "../storage/records.ts";
import { Arrivals } from "./arrivals.ts";
import type { CallDepth } from "./call-depth.ts";
import { Departures } from "./departures.ts";
import { Lease } from "./lease.ts";
import { LeaseTable } from "./lease-table.ts";
import { callPeer, type PeerCall } from "./peer-call.ts";

const isDeparture = ({ type }: SceneEvent) => type === "travel.started";

export const newPeers = (): PeersState => ({
  departures: { made: 0, journeys: [] },
  lease: { home: null, made: 0, term: null },
  lent: [],
  wentTo: null,
});

interface PeerServices {
  platform: Platform;
  depth: CallDepth;
  enqueue: Enqueue<Peers>;
}

/** A scene's calls to and from other objects: both sides of travel, and both sides of the shared interrupt cap. */
export class Peers implements Output<PeersState> {
  readonly departures: Departures;
  readonly arrivals: Arrivals;
  readonly lease: Lease;
  readonly table: LeaseTable;
  /** In the object of an own agent, the scene that the agent has travelled to. */
  wentTo: string | null;
  /** Each resolves once its answer has been handled. */
  readonly callsInFlight = new Set<Promise<unknown>>();

  readonly #hosted: HostedScene;
  readonly #services: PeerServices;
  readonly #calls: PeerCall[] = [];

  constructor(hosted: HostedScene, state: PeersState, records: Records, services: PeerServices) {
    this.departures = new Departures(hosted, this, state.departures);
    this.lease = new Lease(hosted, state.lease);
    this.table = new LeaseTable(hosted, state.lent);
    this.wentTo = state.wentTo;
    this.#hosted = hosted;
    this.arrivals = new Arrivals(hosted, this, records);
    this.#services = services;
    hosted.onReset(() => {
      if (hosted.scene.has(ownerOf(hosted.header.id) ?? "")) this.wentTo = null;
    });
  }

  get nextAlarm(): number {
    return Math.max(this.#hosted.now, Math.min(this.departures.nextAlarm, this.lease.nextAlarm));
  }

  get awaits(): Output["awaits"] {
    return this.departures.state.mayTravel ? isDeparture : undefined;
  }

  /** Answers a call from another object. */
  reply(ask: PeerAsk): unknown {
    switch (ask.type) {
      case "greet":
        return { instance: this.#hosted.header.instance } satisfies Greeting;
      case "arrive":
        return this.arrivals.decide(ask);
      case "confirm":
        this.departures.confirm(ask);
        return true;
      case "acquire":
        return this.table.acquire(ask);
      case "release":
        return this.table.release(ask);
    }
  }

  prepare(): void {
    const { departures, lease } = this;
    // Stored, because a tree that a command brought is not compiled again until it runs.
    if (this.#hosted.scene.world.nodeKinds.has("travel")) departures.state.mayTravel = true;
    departures.startJourneys();
    lease.releaseIfUnused();
    if (!this.#services.depth.isAtLimit) this.#calls.push(...departures.dueCalls(), ...lease.dueCalls());
    // The commit sets the alarm that the calls now wait for.
    else if (this.nextAlarm === this.#hosted.now) this.#hosted.markDirty("peers");
  }

  store(): PeersState {
    const { departures, lease, table, wentTo } = this;
    this.arrivals.store();
    return { departures: departures.state, lease: lease.state, lent: table.store(), wentTo };
  }

  send(): void {
    const { platform, depth, enqueue } = this.#services;
    const { instance } = this.#hosted.header;
    for (const { request, onAnswer } of this.#calls.splice(0)) {
      const call: Promise<unknown> = callPeer(platform, depth.stamp(request))
        .then((answer) =>
          // The scene may have been deleted and created again meanwhile.
          enqueue((current) => current.#hosted.header.instance === instance && onAnswer(current, answer)),
        )
        .finally(() => this.callsInFlight.delete(call));
      this.callsInFlight.add(call);
    }
  }
}
