import assert from "node:assert/strict";
import { plain } from "../support/asks.ts";
import type { Cloud } from "./cloud.ts";
import type { Model } from "./model.ts";

/**
 * Other code may weigh an election differently and change no event, which history cannot always tell. Even another
 * winner changes none while a `commit` keeps it waiting.
 */
const withoutElection = ({ summary: _summary, election: _election, ...why }) => why;

/** What a scene answered at moments of its present branch, to hold its history to. */
export class Memories {
  /** By scene time: each read, and its answer. */
  readonly #moments = new Map<number, [read: { of: string }, answer: object][]>();
  #hasDeployed = false;

  constructor(
    readonly cloud: Cloud,
    readonly scene: string,
  ) {}

  note({ scene, readings }: Model): void {
    const reads = ["agents", "entities", "orders", "interrupts", "save"].map((of) => [{ of }, readings[of]]);
    const whys = readings.agents.agents.map(({ id }) => [{ of: "why", id }, scene.why(id)]);
    this.#moments.set(scene.t, plain([...reads, ...whys]));
  }

  /** A change at `t` ends every future that was seen from there. */
  forgetFrom(t: number): void {
    for (const at of this.#moments.keys()) if (at >= t) this.#moments.delete(at);
  }

  /** Ticks after the last change may not have been stored, and are then run again by the new code. */
  noteDeploy(lastChangeAt: number): void {
    this.forgetFrom(lastChangeAt);
    this.#hasDeployed = true;
  }

  pick(which: number, now: number): number | undefined {
    const times = [...this.#moments.keys()].filter((t) => t <= now);
    return times[which % times.length];
  }

  /** `at` is left out to compare the present with the moment `t`. Only other code may give another answer, and says so. */
  async check(t: number, at?: number): Promise<void> {
    for (const [read, then] of this.#moments.get(t)) {
      // A save has no past, but shows that a rollback brought back the relations about absent players.
      if (read.of === "save" && at !== undefined) continue;
      const ask = at === undefined ? { type: "read", read } : { type: "readPast", read: { of: "moment", at, read } };
      const { status, body, detail } = await this.cloud.call(this.scene, ask);
      if (body?.replayDiffers && this.#hasDeployed) return this.cloud.count("pastDiffers");
      assert.equal(status, 200, detail);
      const compared = this.#hasDeployed && read.of === "why" ? withoutElection : (answer) => answer;
      assert.deepEqual(compared(body), compared(then));
    }
    this.cloud.count("pastRead");
  }
}
