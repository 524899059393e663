import type { Replayed } from "../../schemas/history.ts";
import type { Branch, Stretch } from "./branch.ts";
import type { Replay } from "./replay.ts";
import type { Replayer } from "./replayer.ts";

/** One read of the past. */
export class Reading {
  #differs = false;
  readonly #firstWork: number;

  constructor(
    readonly branch: Branch,
    readonly replayer: Replayer,
  ) {
    this.#firstWork = replayer.work;
  }

  /** The engine steps that this read has taken. */
  get work(): number {
    return this.replayer.work - this.#firstWork;
  }

  /** What the answer must say of the stretches that it came from. */
  get replayed(): Replayed {
    return this.#differs ? { replayDiffers: true } : {};
  }

  /** Call for each stretch that the answer comes from, once its replay is no longer needed. */
  async check(stretch: Stretch): Promise<void> {
    if (await this.replayer.differs(stretch)) this.#differs = true;
  }

  /** Takes a value from the scene as it was at `t`. The replay moves on afterwards, so the value must be a copy. */
  async at<T>(stretch: Stretch, t: number, take: (replay: Replay) => T): Promise<T> {
    const value = take(await this.replayer.seek(stretch, t));
    await this.check(stretch);
    return value;
  }
}
