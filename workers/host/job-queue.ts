import { HOST_LIMITS } from "../core/limits.ts";
import type { Clock } from "../core/platform.ts";
import type { Answer, SceneAsk, SceneRequest, StorageAsk } from "../core/protocol.ts";
import type { Runtime } from "./runtime.ts";

/** Work that the host queues for itself, such as handling a reply. A task is skipped if there is no scene. */
export type Task = (runtime: Runtime) => void;

export type SceneWork = SceneRequest<SceneAsk> | Task | "alarm";
export type Work = SceneWork | SceneRequest<StorageAsk>;

export interface Job<W extends Work = Work> {
  work: W;
  resolve(answer: Answer): void;
}

export const isRequest = <W extends Work>(work: W): work is Extract<W, object & { ask: unknown }> =>
  typeof work === "object";

export const needsScene = (job: Job): job is Job<SceneWork> =>
  !isRequest(job.work) || !["getWorld", "delete", "relist"].includes(job.work.ask.type);

/** The jobs that wait for one scene, in order of arrival. Only one `drain` runs at a time. */
export class JobQueue {
  readonly #clock: Clock;
  readonly #drain: (first: Job) => Promise<void>;
  readonly #jobs: Job[] = [];
  #isDraining = false;

  /** `drain` must not reject. */
  constructor(clock: Clock, drain: (first: Job) => Promise<void>) {
    this.#clock = clock;
    this.#drain = drain;
  }

  get isFull(): boolean {
    return this.#jobs.length >= HOST_LIMITS.queue;
  }

  add(work: Work): Promise<Answer> {
    return new Promise((resolve) => {
      this.#jobs.push({ work, resolve });
      this.#drainSoon();
    });
  }

  /** Takes the jobs that can share a commit with the job being drained. */
  takeBatch(): Job<SceneWork>[] {
    const end = this.#jobs.findIndex((job, i) => i === HOST_LIMITS.batch - 1 || !needsScene(job));
    return this.#jobs.splice(0, end === -1 ? this.#jobs.length : end) as Job<SceneWork>[];
  }

  /** Returns jobs to the front of the queue. Call only while draining. */
  putBack(jobs: Job[]): void {
    this.#jobs.unshift(...jobs);
  }

  #drainSoon(): void {
    if (this.#isDraining || this.#jobs.length === 0) return;
    this.#isDraining = true;
    this.#clock.after(0, async () => {
      await this.#drain(this.#jobs.shift() as Job);
      this.#isDraining = false;
      this.#drainSoon();
    });
  }
}
