import type { Point, WrittenPoint } from "../../../schemas/common.ts";
import type { SceneEvent } from "../../../schemas/events.ts";
import type { Area, Frame, LiveAgent, LiveScene, Snapshot } from "../../../schemas/live.ts";
import type { AgentView, EntityView, OrderView, Passage } from "../../../schemas/views.ts";
import type { DrawnPosition as Position } from "../../core/drawn-position.ts";
import { type TownsfolkError, unanswered } from "../error.ts";
import type { Resource } from "../resource.ts";
import { type AnswerTo, Commands, type LiveCommand } from "./commands.ts";
import { Connection } from "./connection.ts";
import { Emitter } from "./emitter.ts";
import { Mirror } from "./mirror.ts";
import { Motion } from "./motion.ts";
import { Moves } from "./moves.ts";
import { type OrderHandler, Orders } from "./orders.ts";
import { type OpenQuestion, type QuestionHandler, Questions } from "./questions.ts";

export interface LiveOptions {
  /** Watch only [left, top, right, bottom], in tiles. */
  area?: Area;
  /** Watch only this one of the world's `maps`. With none, an `area` is on the player's map, or else the first. */
  map?: string;
  /** False leaves events out, for a client that only draws. */
  events?: boolean;
}

interface Watched {
  area: Area | null;
  map: string | undefined;
}

/** A token may change its area five times a second. */
const WATCH_GAP_MS = 200;

export type LiveStatus = "connecting" | "open" | "reconnecting" | "closed";

export interface LiveEvents {
  /** The whole state was replaced. Unless the snapshot is `resumed`, events may have been missed. */
  snapshot: Snapshot;
  frame: Frame;
  event: SceneEvent;
  status: LiveStatus;
  /** A move was too fast: put the player back here. */
  correction: Point;
  /** An error outside any call: a refused socket or move, or a failed order handler. Logged if nobody listens. */
  error: unknown;
}

/** A copy of a scene that keeps itself current, through lost connections and restarts, until it is closed. */
export class Live extends Emitter<LiveEvents> {
  /** Resolves with the first snapshot. Rejects if the socket is refused or closed first. */
  readonly ready: Promise<void>;

  readonly #mirror = new Mirror();
  readonly #motion: Motion;
  readonly #moves = new Moves((move) => this.#connection.send(move));
  readonly #commands = new Commands((message) => this.#connection.send(message));
  readonly #orders = new Orders(
    this.#mirror.orders,
    (order, body) => this.send({ type: "report", order, body }),
    (error) => this.#warn(error),
  );
  readonly #questions = new Questions(this.#mirror.agents);
  readonly #connection: Connection;
  #status: LiveStatus = "connecting";
  #watched: Watched;
  #watchThrottle: ReturnType<typeof setTimeout> | undefined;
  #closeReason: TownsfolkError | undefined;

  constructor(resource: Resource, { area, map, events }: LiveOptions = {}) {
    super();
    this.#watched = { area: area ? [...area] : null, map };
    const mirror = this.#mirror;
    this.#motion = new Motion(mirror, (name) => resource.at("map").get({ name }));
    let asked = this.#watched;
    this.#connection = new Connection(resource, {
      query: () => {
        asked = this.#watched;
        const { epoch, seq } = mirror;
        return { ...asked, events, ...(epoch && { epoch, seq }) };
      },
      opened: () => {
        if (this.#watched !== asked) this.#connection.send({ type: "watch", ...this.#watched });
        this.#moves.resend();
        this.#commands.resend();
      },
      received: (message) => {
        if (message.type === "snapshot" || message.type === "frame") this.#apply(message);
        if (message.type === "answer") this.#commands.settle(message);
        if (message.type === "correction") this.#correct(message.at);
      },
      warned: (error) => this.#warn(error),
      dropped: () => {
        this.#moves.requeueUnstored();
        this.#setStatus(mirror.scene ? "reconnecting" : "connecting");
      },
      refused: (error) => {
        this.#end(error);
        this.#warn(error);
      },
    });
    this.ready = new Promise((resolve, reject) => {
      this.on("status", (status) => (status === "open" ? resolve() : status === "closed" && reject(this.#closeReason)));
    });
    // Awaiting `ready` is optional, so its rejection must not count as unhandled.
    this.ready.catch(() => {});
  }

  get status(): LiveStatus {
    return this.#status;
  }

  /** The clock, `shared` and the counts. Undefined until `ready`. */
  get scene(): LiveScene | undefined {
    return this.#mirror.scene;
  }

  /** A walker's `at` and `facing` here are not kept current: ask `positionOf` or `agent`. */
  get agents(): ReadonlyMap<string, LiveAgent> {
    return this.#mirror.agents;
  }

  get entities(): ReadonlyMap<string, EntityView> {
    return this.#mirror.entities;
  }

  get orders(): ReadonlyMap<string, OrderView> {
    return this.#mirror.orders;
  }

  /** The token's player. */
  get player(): string | null {
    return this.#mirror.player;
  }

  /** Scene time at the latest frame. */
  get t(): number {
    return this.#mirror.t;
  }

  /** The `seq` of the last stored event. Later events are provisional: a crash may undo them. */
  get durableSeq(): number {
    return this.#mirror.durableSeq;
  }

  /** What `GET` gave for the agent at the latest frame. */
  agent(id: string): AgentView | undefined {
    return this.#mirror.agent(id);
  }

  /** Where to draw an agent or entity at `now`, on the clock of `performance.now` and `requestAnimationFrame`. */
  positionOf(body: LiveAgent | EntityView, now?: number): Position;
  positionOf(id: string, now?: number): Position | undefined;
  positionOf(which: LiveAgent | EntityView | string, now = performance.now()): Position | undefined {
    const id = typeof which === "string" ? which : which.id;
    const body = this.agents.get(id) ?? this.entities.get(id) ?? which;
    return typeof body === "string" ? undefined : this.#motion.positionOf(body, now);
  }

  /** Moves the token's player. A client that has the key names the `player`. It may be called on every drawn frame. */
  move(at: WrittenPoint, facing?: number, player?: string): void {
    this.#moves.add({ type: "move", at: [...at] as Point, facing, player });
  }

  /**
   * Takes the token's player through the portal that it stands at, and resolves with where it now is. Refused with 409 if
   * there is none, or it is shut. A client that has the key names the `player`.
   */
  pass(portal?: string, player?: string): Promise<Passage> {
    const passage = this.send({ type: "pass", entity: player, body: { portal } });
    return this.#moves.dropDuring(passage, player);
  }

  /** Sends a command, now or when the socket is back, and resolves with what its HTTP route would. */
  send<C extends LiveCommand>(command: C, options?: { idempotencyKey?: string }): Promise<AnswerTo<C["type"]>> {
    if (this.#closeReason) return Promise.reject(this.#closeReason);
    // The server checks a command against the player's position, so the latest move goes first.
    this.#moves.flush();
    if ("entity" in command && command.entity) this.#moves.supersede([command.entity]);
    return this.#commands.send(command, options?.idempotencyKey) as Promise<AnswerTo<C["type"]>>;
  }

  /** Handles each order of that name, including those already waiting. Returns a function that removes the handler. */
  onOrder(name: string, handler: OrderHandler): () => void {
    return this.#closeReason ? () => {} : this.#orders.handle(name, handler);
  }

  /** Calls `handler` once for each question, including those already open. Returns a function that removes it. */
  onQuestion(handler: QuestionHandler): () => void {
    return this.#closeReason ? () => {} : this.#questions.handle(handler);
  }

  /** Refused with 409 if the question has closed. */
  answer({ agent, id, to }: OpenQuestion, choice: string): Promise<void> {
    return this.send({ type: "answer", agent, body: { player: to, choice, question: id } });
  }

  /** Changes the area and the map, as `live` takes them. Null with no map watches everything. Call it as often as you draw. */
  watch(area: Area | null, map?: string): void {
    this.#watched = { area: area && [...area], map };
    if (this.#watchThrottle === undefined) this.#sendWatch();
  }

  #sendWatch(): void {
    const sent = this.#watched;
    if (!this.#connection.send({ type: "watch", ...sent })) return;
    this.#watchThrottle = setTimeout(() => {
      this.#watchThrottle = undefined;
      if (JSON.stringify(this.#watched) !== JSON.stringify(sent)) this.#sendWatch();
    }, WATCH_GAP_MS);
  }

  close(): void {
    this.#moves.flush();
    this.#end(unanswered("the live connection was closed"));
    // A listener may call `close` in the middle of a frame, whose other events must then not be emitted.
    this.forgetListeners();
  }

  #apply(message: Snapshot | Frame): void {
    this.#mirror.apply(message);
    this.#motion.follow(message, performance.now());
    if (message.type === "frame") this.#moves.supersede(message.entities?.remove ?? []);
    this.#setStatus("open");
    if (message.type === "snapshot") this.emit("snapshot", message);
    else this.emit("frame", message);
    for (const event of message.events ?? []) this.emit("event", event);
    if (message.orders) this.#orders.reconcile();
    const { put = [], patch = [] } = message.type === "snapshot" ? { put: message.agents } : (message.agents ?? {});
    this.#questions.reconcile([...put, ...patch].flatMap(({ id, question }) => (question ? id : [])));
  }

  #correct(at: Point): void {
    this.#moves.forgetOwn();
    this.emit("correction", at);
  }

  #end(reason: TownsfolkError): void {
    if (this.#closeReason) return;
    this.#closeReason = reason;
    clearTimeout(this.#watchThrottle);
    this.#connection.close();
    this.#orders.stop();
    this.#questions.stop();
    this.#commands.rejectAll(reason);
    this.#setStatus("closed");
  }

  #setStatus(status: LiveStatus): void {
    if (status === this.#status) return;
    this.#status = status;
    this.emit("status", status);
  }

  #warn(error: unknown): void {
    if (!this.emit("error", error)) console.error(error);
  }
}
