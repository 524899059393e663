import type { HistoryView } from "../../schemas/history.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import { Branch } from "./branch.ts";
import { Reading } from "./reading.ts";
import type { Present, Recorder } from "./recorder.ts";
import { Replayer, type ReplayServices } from "./replayer.ts";

/** How long the copy of the scene is kept for another read. */
const IDLE_MS = 30_000;

/** Lets reads of a scene's past take turns, outside the scene's queue. */
export class Past {
  readonly #present: Present;
  readonly #recorder: Recorder;
  readonly #replayer: Replayer;
  readonly #services: ReplayServices;
  #lastRead: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  #lastReadAt = 0;

  constructor(present: Present, recorder: Recorder, services: ReplayServices) {
    this.#present = present;
    this.#recorder = recorder;
    this.#services = services;
    this.#replayer = new Replayer(present, recorder.store, services);
  }

  /** A running count of the engine steps that reads have taken. */
  get steps(): number {
    return this.#replayer.work;
  }

  view(isRunning: boolean): HistoryView {
    const hasExtensions = Object.values(this.#present.header.registered ?? {}).some((names) => names.length > 0);
    return { ...this.#branch(isRunning).view(), hasExtensions };
  }

  /** Call inside a batch, whose moment the read takes for the present. Call the result once that batch is committed. */
  read<T>(isRunning: boolean, work: (reading: Reading) => Promise<T>): () => Promise<T> {
    const branch = this.#branch(isRunning);
    const open = branch.stretches.at(-1);
    if (open && !this.#replayer.hasChecked(open.id)) open.digest = this.#recorder.digest();
    return () => this.#inTurn(() => work(new Reading(branch, this.#replayer)));
  }

  releaseIfIdle(now: number): void {
    if (this.#waiting === 0 && now - this.#lastReadAt > IDLE_MS) this.#replayer.release();
  }

  #branch(isRunning: boolean): Branch {
    this.#recorder.settle();
    return new Branch(this.#recorder, this.#present.scene, isRunning);
  }

  async #inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (this.#waiting >= HOST_LIMITS.pastReads)
      throw new Refusal("busy", "too many reads of this scene's past are waiting; try again in a moment");
    this.#waiting++;
    const read = this.#lastRead.then(work);
    this.#lastRead = read.then(
      () => {},
      // A replay that threw may have stopped in the middle of a tick.
      (error) => error instanceof Refusal || this.#replayer.release(),
    );
    try {
      return await read;
    } finally {
      this.#waiting--;
      this.#lastReadAt = this.#services.clock.now();
    }
  }
}
