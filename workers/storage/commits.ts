import type { Scene } from "../../src/scene/scene.ts";
import type { SentWorld } from "../host/protocol.ts";
import { type JournaledCommand, progressOf } from "./journal.ts";
import type { Header, HostState, Riders, SceneStore } from "./scene-store.ts";

/** A checkpoint up to this long is cheap enough to be the commit itself. */
const SMALL_CHECKPOINT = 256 * 1024;
/** Even so, a burst of commits is journaled between checkpoints this far apart. */
const SMALL_CHECKPOINT_GAP_MS = 1_000;
/** These bound the work of a replay. */
const JOURNAL = { entries: 1_000, size: 2 * 1024 * 1024, steps: 500_000 };

/** Gathers what has happened to a scene since it was last stored, and stores it as a checkpoint or a journal entry. */
export class Commits {
  /** The last event that would survive a crash. */
  durableSeq = 0;

  readonly #store: SceneStore;
  readonly #scene: Scene;
  #generation: number;
  #checkpoint = { at: 0, size: 0, steps: 0 };
  #journal = { entries: 0, size: 0 };

  /** A scene that has just been made or woken starts with a checkpoint. */
  #isCheckpointOwed = true;
  #dueAt = 0;
  #commands: JournaledCommand[] = [];
  #world: [Header, SentWorld] | undefined;

  constructor(store: SceneStore, scene: Scene, generation: number) {
    this.#store = store;
    this.#scene = scene;
    this.#generation = generation;
  }

  /** When the next commit must be made; Infinity when nothing is owed. */
  get dueAt(): number {
    return this.#dueAt;
  }

  get source(): string {
    return this.#world?.[1].source ?? this.#store.world("source");
  }

  get world(): SentWorld {
    return this.#world?.[1] ?? { json: this.#store.world("json"), source: this.source };
  }

  /** The time reached and the host's state must be stored: by then, or else at the end of this batch. */
  owe(by = 0): void {
    this.#dueAt = Math.min(this.#dueAt, by);
  }

  /** For what is too large or too slow to replay. */
  oweCheckpoint(): void {
    this.#isCheckpointOwed = true;
    this.owe();
  }

  addCommand(command: JournaledCommand, by?: number): void {
    this.#commands.push(command);
    this.owe(by);
  }

  addWorld(header: Header, world: SentWorld): void {
    this.#world = [header, world];
    this.oweCheckpoint();
  }

  /** Call inside a transaction. If that fails, this and its scene must be dropped. */
  write(state: HostState, ridersFor: (isCheckpoint: boolean) => Riders, now: number): void {
    const scene = this.#scene;
    if (this.#world) this.#store.writeWorld(...this.#world);
    if (this.#isCheckpointDue(now)) {
      const engine = scene.checkpoint();
      this.#store.writeCheckpoint({
        generation: ++this.#generation,
        state,
        ...ridersFor(true),
        events: scene.keptEvents(),
        engine,
      });
      this.#checkpoint = { at: now, size: engine.length, steps: scene.steps };
      this.#journal = { entries: 0, size: 0 };
    } else {
      const progress = progressOf(scene, this.#commands);
      const entry = { generation: this.#generation, state, ...ridersFor(false), ...progress };
      this.#journal.size += this.#store.writeJournal(this.#journal.entries++, entry);
    }
    this.durableSeq = scene.seq;
    this.#isCheckpointOwed = false;
    this.#dueAt = Infinity;
    this.#commands = [];
    this.#world = undefined;
  }

  #isCheckpointDue(now: number): boolean {
    const last = this.#checkpoint;
    return (
      this.#isCheckpointOwed ||
      (last.size <= SMALL_CHECKPOINT && now - last.at >= SMALL_CHECKPOINT_GAP_MS) ||
      this.#journal.entries >= JOURNAL.entries ||
      this.#journal.size >= JOURNAL.size ||
      this.#scene.steps - last.steps >= JOURNAL.steps
    );
  }
}
