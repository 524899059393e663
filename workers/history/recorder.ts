import type { SceneEvent } from "../../schemas/events.ts";
import { clamp } from "../../src/core/curve.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { Scene } from "../../src/scene/scene.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { SentWorld } from "../core/protocol.ts";
import type { Header } from "../storage/format.ts";
import {
  type Cause,
  type CommandLine,
  HISTORY_VERSION,
  type HistoryRecord,
  type OpenSegment,
  type Segment,
} from "../storage/history-format.ts";
import { HistoryStore } from "../storage/history-store.ts";
import type { JournaledCommand } from "../storage/journal.ts";
import type { Records } from "../storage/records.ts";
import { EventHash } from "./event-hash.ts";
import { dropMatching, patternOf, prune } from "./retention.ts";

/** When a segment ends. A keyframe that is large, and so costly, allows more steps and commands than these. */
const SEGMENT = {
  /** Engine steps, which bound the work of a read. */
  steps: 750_000,
  /** A scene that takes those steps in under `busySeconds` goes on to `busySteps`, or it would write too many rows. */
  busySeconds: 300,
  busySteps: 1_750_000,
  /** Characters of commands, which each checkpoint writes again. */
  text: 400_000,
  mostText: 2_000_000,
  /** A quiet scene's segment ends after a quarter of `keep`, so that it can be dropped in time, but no sooner than this. */
  leastSeconds: 60,
};
/** The most events that are stored with a keyframe. */
const OPENING_EVENTS = 50_000;

/** What history reads of the hosted scene. */
export interface Present {
  readonly scene: Scene;
  readonly header: Header;
  world(as: keyof SentWorld): string;
}

/** How a scene came into memory. */
export interface Beginning {
  /** Undefined for a new scene, and for one that was last stored by a release without history. */
  record?: HistoryRecord | undefined;
  /** The commands that were journaled since `record`. */
  commands?: JournaledCommand[];
  /** The events of a new scene's first tick. */
  events?: SceneEvent[];
  /** `record`'s hash, with the events of the journal's replay added. */
  eventHash?: number;
  /** The length of the last checkpoint. */
  size?: number;
  /** The journal replayed differently, or was not run, so the open segment does not lead to the scene as it is. */
  fault?: "diverged" | "setAside" | undefined;
}

/** A segment that waits for its keyframe. Until that is taken, commands are part of the change that caused it. */
interface Upcoming extends Pick<OpenSegment, "cause" | "parent" | "seq"> {
  events: SceneEvent[];
}

const lengthOf = (pieces: readonly string[]) => pieces.reduce((sum, { length }) => sum + length, 0);

/**
 * Keeps a scene's history as segments. The open segment's commands are stored inside the scene's own commits, so history
 * writes rows of its own only when a segment ends.
 */
export class Recorder {
  readonly store: HistoryStore;

  readonly #present: Present;
  /** The open segment, or while one is upcoming the last. Undefined while no history is kept. */
  #latest: OpenSegment | undefined;
  #upcoming: Upcoming | undefined;
  #nextId: number;
  readonly #eventHash: EventHash;
  #commands: CommandLine[] = [];
  #commandsLength = 0;
  /** `scene.steps` when the open segment began. */
  #firstStep: number;
  /** The length of the last checkpoint. */
  #size: number;
  /** The players who have been forgotten since the last keyframe. One search serves them all. */
  #forgotten: string[] = [];
  /** A segment has begun or all have been dropped, which only a checkpoint can store. */
  #hasChanged = false;

  constructor(present: Present, records: Records, beginning: Beginning) {
    const { record, commands = [], events = [], eventHash, size = 0, fault } = beginning;
    if (record && record.version > HISTORY_VERSION) {
      const versions = `format ${record.version} and this release reads up to ${HISTORY_VERSION}`;
      throw new Refusal("conflict", `this scene's history is stored in ${versions}; deploy a newer Townsfolk`);
    }
    const { scene } = present;
    this.store = new HistoryStore(records);
    this.#present = present;
    this.#latest = record?.open;
    this.#nextId = record?.nextId ?? 1;
    this.#firstStep = -(record?.steps ?? 0);
    this.#size = size;
    this.#eventHash = new EventHash(eventHash);
    for (const line of record?.commands ?? []) this.#addLine(line);
    for (const command of fault === "setAside" ? [] : commands) this.addCommand(command);
    // A release without history may have run the scene since these records were written.
    if (!record) this.store.dropAll();
    if (!this.#latest) this.#upcoming = { cause: "start", seq: scene.seq - events.length, events: [...events] };
    else if (fault) this.#close(this.#next("wake"), { to: scene.t, digest: fault === "diverged" ? null : undefined });
    scene.beforeTick = () => this.settle();
    scene.listen((event) => {
      this.#eventHash.add(event);
      if (this.#upcoming && this.#upcoming.events.length < OPENING_EVENTS) this.#upcoming.events.push(event);
    });
  }

  get keep(): number {
    return this.#present.scene.world.definition.history.keep;
  }

  /** Why no history can be kept, if that is so. */
  get whyOff(): string | undefined {
    if (this.keep === 0) return "its world sets history.keep to 0";
    const { historyState } = HOST_LIMITS;
    return this.#size > historyState ? `its state is over ${historyState} characters; split the scene` : undefined;
  }

  /** Undefined while no history is kept, and from a change until its keyframe. */
  get open(): OpenSegment | undefined {
    return this.#upcoming ? undefined : this.#latest;
  }

  /** The newest segment, open or closed. */
  get latestId(): number | undefined {
    return this.#latest?.id;
  }

  /** Of the open segment. */
  get commands(): readonly CommandLine[] {
    return this.#commands;
  }

  /** Whether the next commit must be a checkpoint. */
  get needsCheckpoint(): boolean {
    return this.#hasChanged || this.#isKeyframeDue;
  }

  /** Of the open segment, if it were to end now. */
  digest(): number {
    return this.#eventHash.digestOf(this.#present.scene);
  }

  addCommand({ tick, command }: JournaledCommand): void {
    if (this.open) this.#addLine(`[${tick},${command}]`);
  }

  /** Takes the keyframe that a change or a full segment is waiting for. */
  settle(): void {
    if (this.#upcoming || this.#isFull) this.#keyframe();
  }

  /** Runs a change that commands could not replay, such as a new world. If the change throws, history is as it was. */
  change<T>(cause: Cause, work: () => T, parent?: number): T {
    // A jump in time is undone from a keyframe of the very moment before it.
    if (this.#latest && (cause === "rollback" || cause === "save")) this.#keyframe();
    else if (cause === "world") this.settle();
    const { scene } = this.#present;
    const waiting = this.#upcoming;
    const end = this.open && { to: scene.t, digest: this.digest() };
    const next = waiting ?? this.#next(cause, parent);
    this.#upcoming = next;
    try {
      const result = work();
      if (end && this.#latest) this.#close(next, end);
      return result;
    } catch (error) {
      this.#upcoming = waiting;
      throw error;
    }
  }

  /** Runs the command that forgets a player. The history that names the player is dropped by the next commit. */
  forget<T>(player: string, work: () => T): T {
    const result = this.change("forget", work);
    this.#forgotten.push(player);
    return result;
  }

  /** Call after a `change`, before the scene's stored world is replaced. */
  keepWorld(): void {
    const latest = this.#latest;
    if (!latest || latest.hasWorld) return;
    const present = this.#present;
    for (const as of ["json", "source"] as const)
      latest.bytes += this.store.putWorld(latest.id, as, present.world(as), present.header.registered);
    latest.hasWorld = true;
  }

  /** Call before a bucket of the relation archive changes. A rollback restores buckets from these copies. */
  keepBucket(bucket: number, read: () => string): void {
    const latest = this.#latest;
    if (!latest || this.store.hasOldBucket(latest.id, bucket)) return;
    latest.bytes += this.store.putOldBucket(latest.id, [bucket, read()]);
    if (latest.bytes > HOST_LIMITS.historyRelations) this.#stop();
  }

  /** Call inside the commit's transaction. `checkpoint` is the engine's, unless the commit is a journal entry. */
  commit(checkpoint: readonly string[] | undefined): HistoryRecord | undefined {
    if (checkpoint) {
      this.#size = lengthOf(checkpoint);
      if (this.#isKeyframeDue || !this.#latest || this.whyOff) this.#keyframe(checkpoint);
    }
    this.store.flush();
    this.#hasChanged = false;
    if (!checkpoint) return undefined;
    const steps = this.#present.scene.steps - this.#firstStep;
    const progress = { commands: this.#commands, steps, eventHash: this.#eventHash.value };
    return { version: HISTORY_VERSION, nextId: this.#nextId, open: this.#latest, ...progress };
  }

  get #isFull(): boolean {
    const { open } = this;
    if (!open) return false;
    const { t, steps } = this.#present.scene;
    const mostSteps = t - open.from < SEGMENT.busySeconds ? SEGMENT.busySteps : SEGMENT.steps;
    return (
      steps - this.#firstStep >= Math.max(mostSteps, 2 * this.#size) ||
      this.#commandsLength >= clamp(this.#size, SEGMENT.text, SEGMENT.mostText)
    );
  }

  get #isKeyframeDue(): boolean {
    const { open } = this;
    if (!open) return this.#upcoming !== undefined;
    const { scene } = this.#present;
    const seconds = scene.t - open.from;
    const hasClockJumped = Math.abs(scene.gameTime - open.gameTime - seconds * open.rate) > 1;
    return this.#isFull || hasClockJumped || seconds >= Math.max(this.keep / 4, SEGMENT.leastSeconds);
  }

  #addLine(line: CommandLine): void {
    this.#commands.push(line);
    this.#commandsLength += line.length;
  }

  #next(cause: Cause, parent = this.#latest?.id): Upcoming {
    return { cause: this.#latest ? cause : "start", parent, seq: this.#present.scene.seq, events: [] };
  }

  #close(next: Upcoming, end: Pick<Segment, "to" | "digest">): void {
    const open = this.#latest as OpenSegment;
    open.bytes += this.store.putCommands(open.id, this.#commands);
    // The index holds the same object, since a world and old buckets may be added to it until the next keyframe.
    this.store.add(Object.assign(open, end));
    this.#upcoming = next;
    [this.#commands, this.#commandsLength] = [[], 0];
  }

  #keyframe(checkpoint = this.#checkpoint()): void {
    if (this.whyOff) {
      this.#stop();
      return;
    }
    const { scene, header } = this.#present;
    if (this.open) this.#close(this.#next("routine"), { to: scene.t, digest: this.digest() });
    const last = this.#latest as Segment | undefined;
    const { events, ...origin } = this.#upcoming ?? this.#next("start");
    const id = this.#nextId++;
    const { pace, tick } = scene.world.clock;
    const keyframe = { events: this.#withoutForgotten(events), checkpoint: checkpoint.join("") };
    // Loading a save changes scene time, so events with the old time are left out.
    if (origin.cause === "save") keyframe.events = keyframe.events.filter(({ t }) => t === scene.t);
    this.#latest = {
      id,
      ...origin,
      from: scene.t,
      lived: last ? last.lived + last.to - last.from : 0,
      etag: header.etag,
      gameTime: scene.gameTime,
      rate: pace / tick,
      bytes: this.store.putKeyframe(id, keyframe),
    };
    this.#upcoming = undefined;
    this.#firstStep = scene.steps;
    this.#eventHash.value = 0;
    this.#hasChanged = true;
    prune(this.store, this.#latest, this.keep);
  }

  /** Empty if the scene is too large. It is for the commit to refuse a scene that cannot be stored at all. */
  #checkpoint(): readonly string[] {
    if (this.whyOff) return [];
    try {
      const pieces = this.#present.scene.checkpointPieces();
      this.#size = lengthOf(pieces);
      return pieces;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#size = Infinity;
      return [];
    }
  }

  /** Drops the segments that name a forgotten player, and returns the events that do not. */
  #withoutForgotten(events: SceneEvent[]): SceneEvent[] {
    if (this.#forgotten.length === 0) return events;
    const pattern = patternOf(this.#forgotten.splice(0));
    dropMatching(this.store, pattern);
    return events.filter((event) => !pattern.test(JSON.stringify(event)));
  }

  /** Drops all history. It starts again at the first checkpoint that allows it. */
  #stop(): void {
    if (this.#latest) {
      this.store.dropAll();
      this.#hasChanged = true;
    }
    this.#latest = this.#upcoming = undefined;
    [this.#commands, this.#commandsLength, this.#forgotten] = [[], 0, []];
  }
}
