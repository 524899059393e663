import type { Command } from "../../schemas/commands.ts";
import { ownerOf } from "../../schemas/own.ts";
import type { OfferResult } from "../../schemas/views.ts";
import { quote } from "../../src/core/suggest.ts";
import { isUrgent } from "../../src/interrupt/offer.ts";
import { HostRefusal, NeedsLease } from "../core/failure.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Answer, Failure, LeaseAsk, LeaseReply, SceneRequest } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { LeaseState, LeaseTerm } from "../storage/format.ts";
import { LEASE_MS } from "./lease-table.ts";
import { type PeerCall, replyIn } from "./peer-call.ts";

const RENEW_MS = 20_000;
const RETRY_MS = 5_000;
/**
 * How long the holder relies on a lease. Counted from before the request, so the holder stops well before the home
 * does.
 */
const TRUSTED_MS = LEASE_MS - 10_000;
const RESERVED_MS = HOST_LIMITS.callMs + RETRY_MS;
const FIRST_POLL_MS = 1_000;

/**
 * An own agent's side of the shared interrupt cap. An agent with a home runs an interrupt only while it holds a lease.
 */
export class Lease {
  readonly state: LeaseState;
  readonly #hosted: HostedScene;

  constructor(hosted: HostedScene, state: LeaseState) {
    this.#hosted = hosted;
    this.state = state;
  }

  get expiresAt(): number {
    const { term } = this.state;
    return term?.phase === "held" ? term.endsAt : Infinity;
  }

  get nextAlarm(): number {
    const { term } = this.state;
    if (!term) return Infinity;
    const { pace, scene, now } = this.#hosted;
    const mayEndUnseen = term.phase === "held" && pace.isRunning && !pace.ticksOnTimer;
    // To release the lease promptly, poll for the end of the interrupt: soon at first, then less and less often.
    const pollAt = Math.max(pace.timeOf(scene.nextDueTick()), now + Math.max(FIRST_POLL_MS, (now - term.since) / 4));
    return Math.min(term.endsAt, term.callAt, mayEndUnseen ? pollAt : Infinity);
  }

  setHome(home: string | null): void {
    if (home === this.state.home) return;
    this.state.home = home;
    this.#hosted.apply({ type: "setLeases", required: home !== null });
    this.#release();
    this.enforce();
  }

  covers(agent: string): boolean {
    return this.state.home !== null && agent === this.#agent;
  }

  /** Throws `NeedsLease` when the home must be asked. The host then repeats the offer with the home's `reply`. */
  offer(command: Command<"offer">, reply: LeaseReply | undefined): OfferResult {
    const hosted = this.#hosted;
    const { term } = this.state;
    // An offer that replaces the interrupt takes over its lease.
    if (term?.phase === "held" && this.#isInterrupted) return hosted.apply(command) as OfferResult;
    const reserved = term?.phase === "reserving" && term.n === reply?.n ? term : undefined;
    if (!hosted.scene.wouldDecline(command.agent, command.body)) {
      if (!reply) throw this.#reserve(command);
      if (!reply.answer.ok) {
        if (reserved) this.#release();
        throw this.#unreachable(reply.answer);
      }
      if (replyIn<boolean>(reply.answer)) {
        if (!reserved) throw this.#reserve(command);
        this.#hold(reserved, reserved.since);
        return hosted.apply({ ...command, type: "leasedOffer" }) as OfferResult;
      }
      if (reserved) this.state.term = null;
    } else if (reserved) this.#release();
    // With no lease the engine declines the offer, and gives the reason.
    return hosted.apply(command) as OfferResult;
  }

  /** Ends a phase that has timed out, and cancels an interrupt that is left with no lease. */
  enforce(): void {
    const { term, home } = this.state;
    if (term && term.endsAt <= this.#hosted.now) {
      if (term.phase === "releasing") this.state.term = null;
      else this.#release();
    }
    if (home === null || this.state.term?.phase === "held" || !this.#isInterrupted) return;
    this.#hosted.apply({ type: "cancelInterrupt", agent: this.#agent });
  }

  releaseIfUnused(): void {
    if (this.state.term?.phase === "held" && !this.#isInterrupted) this.#release();
  }

  /** Returns the renewal or release that is due, and schedules its retry. Call before a commit. */
  dueCalls(): PeerCall[] {
    const { term } = this.state;
    const { pace, now } = this.#hosted;
    if (!term || term.callAt > now) return [];
    this.#hosted.markDirty("peers");
    term.callAt = now + RETRY_MS;
    if (term.phase === "held" && pace.isAsleep(now)) return [];
    const request = this.#request(term.phase === "held" ? "acquire" : "release", term);
    return [{ request, onAnswer: (peers, answer) => peers.lease.#onAnswer(request.ask, now, answer) }];
  }

  get #agent(): string {
    return ownerOf(this.#hosted.header.id) as string;
  }

  get #isInterrupted(): boolean {
    const { scene } = this.#hosted;
    return scene.has(this.#agent) === "agent" && scene.agent(this.#agent).interrupt !== null;
  }

  #request(type: LeaseAsk["type"], { home, n }: LeaseTerm): SceneRequest<LeaseAsk> {
    return { scene: home, ask: { type, holder: this.#hosted.header.instance, n } };
  }

  /** Concurrent offers share one reservation. */
  #reserve({ body, byToken }: Command<"offer">): NeedsLease {
    const { state } = this;
    const { now } = this.#hosted;
    if (state.term?.phase !== "reserving") {
      const times = { since: now, endsAt: now + RESERVED_MS, callAt: now + RESERVED_MS };
      state.term = { home: state.home as string, n: ++state.made, phase: "reserving", ...times };
      this.#hosted.markDirty("peers");
    }
    const { scene, ask } = this.#request("acquire", state.term);
    return new NeedsLease({ scene, ask: { ...ask, isUrgent: !byToken && isUrgent(this.#hosted.scene.world, body) } });
  }

  #hold(term: LeaseTerm, askedAt: number): void {
    Object.assign(term, { phase: "held", endsAt: askedAt + TRUSTED_MS, callAt: askedAt + RENEW_MS });
    this.#hosted.markDirty("peers");
  }

  /** The release is repeated until the home answers, or until the lease must have expired there. */
  #release(): void {
    const { term } = this.state;
    const { now } = this.#hosted;
    if (!term || term.phase === "releasing") return;
    Object.assign(term, { phase: "releasing", endsAt: now + LEASE_MS, callAt: now });
    this.#hosted.markDirty("peers");
  }

  #onAnswer({ type, n }: LeaseAsk, askedAt: number, answer: Answer): void {
    const { term } = this.state;
    if (term?.n !== n || (type === "acquire" && term.phase !== "held")) return;
    if (!answer.ok && answer.status !== 404) return;
    if (type === "acquire" && answer.ok && replyIn<boolean>(answer)) {
      this.#hold(term, Math.max(askedAt, term.endsAt - TRUSTED_MS));
      return;
    }
    this.state.term = null;
    this.#hosted.markDirty("peers");
    this.enforce();
  }

  #unreachable({ status }: Failure): HostRefusal {
    const home = quote(this.state.home as string);
    if (status === 404) return new HostRefusal(409, `its home scene ${home} does not exist; create it, or PUT another`);
    return new HostRefusal(503, `its home scene ${home} cannot be reached; try again in a moment`);
  }
}
