import type { Scene } from "../../src/scene/scene.ts";
import type { SentWorld } from "../core/protocol.ts";
import type { Header, HostRecord } from "./format.ts";
import { type JournaledCommand, progressOf } from "./journal.ts";
import type { SceneStore } from "./scene-store.ts";

/** A checkpoint up to this long is cheap enough to write in place of a journal entry. */
const SMALL_CHECKPOINT = 256 * 1024;
/** Small checkpoints are still this far apart. A burst of commits between two of them goes to the journal. */
const SMALL_CHECKPOINT_GAP_MS = 1_000;
/** A journal that reaches any of these is replaced by a checkpoint, which bounds the work of a replay. */
const JOURNAL = { entries: 1_000, size: 2 * 1024 * 1024, steps: 2_500_000 };

/** Buffers the commands and the world since the last commit, and writes them as a checkpoint or a journal entry. */
export class CommitWriter {
  readonly #store: SceneStore;
  readonly #scene: Scene;
  #generation: number;
  #checkpoint = { at: 0, size: 0, steps: 0 };
  #journal = { entries: 0, size: 0 };
  #commands: JournaledCommand[] = [];
  #world: [Header, SentWorld] | undefined;

  constructor(store: SceneStore, scene: Scene, generation: number) {
    this.#store = store;
    this.#scene = scene;
    this.#generation = generation;
  }

  /** The scene's present world, whether it is still buffered or already stored. */
  world(as: keyof SentWorld): string {
    return this.#world?.[1][as] ?? this.#store.world(as);
  }

  addCommand(command: JournaledCommand): void {
    this.#commands.push(command);
  }

  addWorld(header: Header, world: SentWorld): void {
    this.#world = [header, world];
  }

  /** Call inside a transaction. If the transaction fails, this writer and its scene must be discarded. */
  write(now: number, needsCheckpoint: boolean, hostRecord: (checkpoint?: string[]) => HostRecord): void {
    const scene = this.#scene;
    if (this.#world) this.#store.writeWorld(...this.#world);
    if (needsCheckpoint || this.#prefersCheckpoint(now)) {
      const engine = scene.checkpointPieces();
      const generation = ++this.#generation;
      this.#store.writeCheckpoint({ generation, ...hostRecord(engine), events: scene.keptEvents() }, engine);
      this.#checkpoint = { at: now, size: engine.reduce((sum, { length }) => sum + length, 0), steps: scene.steps };
      this.#journal = { entries: 0, size: 0 };
    } else {
      const entry = { generation: this.#generation, ...hostRecord(), ...progressOf(scene, this.#commands) };
      this.#journal.size += this.#store.writeJournal(this.#journal.entries++, entry);
    }
    this.#commands = [];
    this.#world = undefined;
  }

  #prefersCheckpoint(now: number): boolean {
    const last = this.#checkpoint;
    return (
      (last.size <= SMALL_CHECKPOINT && now - last.at >= SMALL_CHECKPOINT_GAP_MS) ||
      this.#journal.entries >= JOURNAL.entries ||
      this.#journal.size >= JOURNAL.size ||
      this.#scene.steps - last.steps >= JOURNAL.steps
    );
  }
}
