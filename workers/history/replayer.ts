import { Refusal } from "../../src/core/refusal.ts";
import type { World } from "../../src/model/world.ts";
import type { Clock } from "../core/platform.ts";
import type { SentWorld } from "../core/protocol.ts";
import type { ExtensionNames } from "../storage/format.ts";
import type { HistoryStore } from "../storage/history-store.ts";
import type { Stretch } from "./branch.ts";
import type { Present } from "./recorder.ts";
import { Replay } from "./replay.ts";

/** Engine steps between two turns of the scene's queue: some tens of milliseconds. */
const SLICE_STEPS = 50_000;

export interface ReplayServices {
  clock: Clock;
  compile(json: string, registered: ExtensionNames | undefined): World;
}

/**
 * Runs replays for one read at a time, in slices between which the present goes on. At most one copy of the scene is in
 * memory, and it is kept, so that a read of a later moment starts from there.
 */
export class Replayer {
  /** A running count of the engine steps that replays have taken. */
  work = 0;

  readonly #present: Present;
  readonly #store: HistoryStore;
  readonly #services: ReplayServices;
  #last: Replay | undefined;
  #oldWorld: { etag: string; world: World } | undefined;
  /** By segment: whether a replay failed to arrive where the scene did. Code cannot change while this object lives. */
  readonly #differs = new Map<number, boolean>();
  #sliceEnd = SLICE_STEPS;

  constructor(present: Present, store: HistoryStore, services: ReplayServices) {
    this.#present = present;
    this.#store = store;
    this.#services = services;
  }

  /** Frees the copy of the scene. */
  release(): void {
    this.#last = this.#oldWorld = undefined;
  }

  commandsOf({ id, commands }: Stretch) {
    return commands ?? this.#store.commands(id);
  }

  worldTextOf({ id, etag }: Stretch, as: keyof SentWorld): string {
    return etag === this.#present.header.etag ? this.#present.world(as) : this.#store.worldOf(id, as).text;
  }

  /** A replay of the stretch: the last one if `isUsable` allows it, or else a new one at the keyframe. */
  start(stretch: Stretch, isUsable: (last: Replay) => boolean = () => false): Replay {
    const commands = this.commandsOf(stretch);
    if (this.#last?.segment === stretch.id && isUsable(this.#last)) return Object.assign(this.#last, { commands });
    this.#last = undefined;
    try {
      this.#last = new Replay(stretch.id, this.#worldOf(stretch), this.#store.keyframe(stretch.id), commands);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const problem = `this deployment cannot run the scene as it was at ${stretch.from} s`;
      throw new Refusal("conflict", `${problem}: ${error.message}`);
    }
    this.work += this.#last.work;
    return this.#last;
  }

  /** A replay that stands at scene time `t`, after that tick's commands. */
  async seek(stretch: Stretch, t: number): Promise<Replay> {
    const until = Math.min(t, stretch.until);
    const replay = this.start(stretch, (last) => last.scene.tick <= last.scene.world.clock.tickAt(until));
    await this.run(replay, until);
    return replay;
  }

  /** Runs to scene time `t`. `goesOn` is asked after each tick and command, and may end the run early. */
  async run(replay: Replay, t: number, goesOn = () => true): Promise<void> {
    const tick = replay.scene.world.clock.tickAt(t);
    await this.#yieldIfDue();
    for (let before = replay.work; replay.step(tick); before = replay.work) {
      this.work += replay.work - before;
      if (!goesOn()) return;
      if (this.work >= this.#sliceEnd) await this.#yieldIfDue();
    }
  }

  hasChecked(segment: number): boolean {
    return this.#differs.has(segment);
  }

  /** Whether the code that runs now replays the stretch differently. The first time, this runs to the segment's end. */
  async differs(stretch: Stretch): Promise<boolean> {
    const { id, to, digest } = stretch;
    if (digest === null) return true;
    if (digest !== undefined && !this.#differs.has(id)) {
      const replay = await this.seek({ ...stretch, until: to }, to);
      this.#differs.set(id, replay.hasRefused || replay.digest() !== digest);
    }
    return this.#differs.get(id) ?? false;
  }

  async #yieldIfDue(): Promise<void> {
    if (this.work < this.#sliceEnd) return;
    this.#sliceEnd = this.work + SLICE_STEPS;
    await new Promise<void>((resume) => this.#services.clock.after(0, resume));
  }

  /** A compiled world holds no scene's state, so the present's is shared. */
  #worldOf({ id, etag }: Stretch): World {
    if (etag === this.#present.header.etag) return this.#present.scene.world;
    if (this.#oldWorld?.etag === etag) return this.#oldWorld.world;
    this.#oldWorld = undefined;
    const { text, registered } = this.#store.worldOf(id, "json");
    this.#oldWorld = { etag, world: this.#services.compile(text, registered) };
    return this.#oldWorld.world;
  }
}
