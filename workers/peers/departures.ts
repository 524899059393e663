import { OWN_OBJECT, ownerOf, ownSceneOf } from "../../schemas/own.ts";
import type { Departure, Origin } from "../../schemas/travel.ts";
import { quote } from "../../src/core/suggest.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Answer, Confirmation, Greeting, PeerAsk, Verdict } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { DeparturesState, Journey } from "../storage/format.ts";
import { type PeerCall, replyIn } from "./peer-call.ts";
import type { Peers } from "./peers.ts";

const FIRST_RETRY_MS = 2_000;
const LONGEST_RETRY_MS = 600_000;

const destinationOf = ({ agent, to }: Departure) => (to === OWN_OBJECT ? ownSceneOf(agent) : to);

const isSameJourney = (a: Origin, b: Omit<Origin, "scene">) => a.instance === b.instance && a.n === b.n;

/** The source's side of travel. An agent stays frozen here, with no timeout, until its destination gives a verdict. */
export class Departures {
  readonly state: DeparturesState;
  readonly #hosted: HostedScene;
  readonly #peers: Peers;

  constructor(hosted: HostedScene, peers: Peers, state: DeparturesState) {
    this.#hosted = hosted;
    this.#peers = peers;
    this.state = state;
  }

  get nextAlarm(): number {
    const { pace, now } = this.#hosted;
    return pace.isAsleep(now)
      ? Infinity
      : this.state.journeys.reduce((at, { callAt }) => Math.min(at, callAt), Infinity);
  }

  /** Returns the calls that are due, and schedules the retry of each. Call before a commit. */
  dueCalls(): PeerCall[] {
    const { now } = this.#hosted;
    const due = this.state.journeys.filter(({ callAt }) => callAt <= now);
    if (due.length > 0) this.#hosted.markDirty("peers");
    return due.map((journey) => {
      journey.callAt = now + Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** journey.attempts++);
      const ask = this.#askFor(journey);
      return {
        request: { scene: journey.unconfirmed?.[0]?.scene ?? journey.destination, ask },
        onAnswer: (peers, answer) => peers.departures.#onAnswer(journey.departure, ask, answer),
      };
    });
  }

  /** Starts a journey for each new departure, up to a limit for each destination. An invalid destination is refused. */
  startJourneys(): void {
    if (this.#hosted.scene.departures().length === 0) return;
    const { state } = this;
    const known = new Set(state.journeys.map(({ departure }) => departure));
    const loads = new Map<string, number>();
    for (const departure of this.#hosted.scene.departures()) {
      if (departure.to !== OWN_OBJECT && ownerOf(departure.to) !== undefined) {
        this.#settle(departure.id, `${quote(departure.to)} is no scene; for its own object, say "${OWN_OBJECT}"`);
        continue;
      }
      const load = loads.get(departure.to) ?? 0;
      loads.set(departure.to, load + 1);
      if (known.has(departure.id) || load >= HOST_LIMITS.journeys) continue;
      const journey = { departure: departure.id, n: ++state.made, destination: destinationOf(departure) };
      const unconfirmed = this.#unconfirmedOf(departure);
      state.journeys.push({ ...journey, unconfirmed, instance: null, bringsWorld: false, attempts: 0, callAt: 0 });
      this.#hosted.markDirty("journeyStarted");
    }
  }

  retryNow(): void {
    for (const journey of this.state.journeys) journey.callAt = 0;
  }

  confirm({ instance, n }: Confirmation): void {
    const journey = this.state.journeys.find((each) => each.n === n);
    if (journey && instance === this.#hosted.header.instance) this.#settle(journey.departure, undefined);
  }

  /**
   * A sender that never heard its verdict thaws its copy if this scene is deleted. So a traveller is passed on only once
   * its sender is known to have heard.
   */
  #unconfirmedOf({ origins = [] }: Departure): Origin[] {
    const distinct = origins.filter((origin, i) => origins.findIndex((other) => isSameJourney(origin, other)) === i);
    return distinct.filter((origin) => !this.#peers.arrivals.isSettled(origin));
  }

  #askFor({ departure, n, destination, instance, bringsWorld, unconfirmed: [origin] = [] }: Journey): PeerAsk {
    if (origin) return { type: "confirm", instance: origin.instance, n: origin.n };
    const hosted = this.#hosted;
    const { header, scene } = hosted;
    if (instance === null) {
      if (!bringsWorld) return { type: "greet" };
      const home = ownerOf(header.id) === undefined ? header.id : this.#peers.lease.state.home;
      const world = { json: hosted.world("json"), source: hosted.world("source") };
      return { type: "greet", orCreate: { world, home } };
    }
    const leaving = scene.departures().find(({ id }) => id === departure) as Departure;
    const traveller = scene.travellerOf(leaving, hosted.archive);
    const oldest = this.state.journeys.find((journey) => journey.destination === destination) as Journey;
    const from = { scene: header.id, instance: header.instance };
    return { type: "arrive", instance, from, n, settledBelow: oldest.n, traveller, at: leaving.at };
  }

  #onAnswer(departure: string, ask: PeerAsk, answer: Answer): void {
    const journey = this.state.journeys.find((each) => each.departure === departure);
    if (!journey || (ask.type === "greet" && journey.instance !== null)) return;
    if (ask.type === "confirm") this.#onConfirmed(journey, ask, answer);
    else if (answer.ok) {
      if (ask.type === "greet") this.#nextStep(journey, replyIn<Greeting>(answer));
      else this.#settle(departure, replyIn<Verdict>(answer).refusal ?? undefined);
    } else if (answer.status !== 404) {
      this.#hosted.log.warn("a journey will be tried again", { to: journey.destination, cause: answer.detail });
    } else if (ask.type === "greet" && ownerOf(journey.destination) !== undefined) {
      if (!journey.bringsWorld) this.#nextStep(journey, { bringsWorld: true });
    } else {
      // Safe to give up: either the agent was never sent, or the only instance that could accept it has been deleted.
      this.#settle(departure, `there is no scene ${quote(journey.destination)}`);
    }
  }

  /** A sender that is deleted (404) or cannot run (409) must not hold the traveller up. */
  #onConfirmed(journey: Journey, ask: Confirmation, answer: Answer): void {
    const [origin, ...unconfirmed] = journey.unconfirmed ?? [];
    const isDone = answer.ok || answer.status === 404 || answer.status === 409;
    if (isDone && origin && isSameJourney(origin, ask)) this.#nextStep(journey, { unconfirmed });
  }

  #nextStep(journey: Journey, update: Partial<Journey>): void {
    Object.assign(journey, update, { attempts: 0, callAt: 0 });
  }

  #settle(id: string, refusal: string | undefined): void {
    const hosted = this.#hosted;
    const { agent, to } = hosted.scene.departures().find((each) => each.id === id) as Departure;
    this.state.journeys = this.state.journeys.filter(({ departure }) => departure !== id);
    hosted.apply({ type: "settleDeparture", departure: id, refusal });
    if (agent === ownerOf(hosted.header.id) && !hosted.scene.has(agent)) this.#peers.wentTo = to;
  }
}
