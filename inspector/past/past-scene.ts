import type { Replayed } from "../../schemas/history.ts";
import type { MapView } from "../../schemas/http.ts";
import type { Frame, Snapshot } from "../../schemas/live.ts";
import type { EntityView, Json, LiveAgent, Position } from "../../src/client/index.ts";
import { Mirror } from "../../src/client/live/mirror.ts";
import { Motion } from "../../src/client/live/motion.ts";
import type { Floors } from "../floors.ts";

/** A scene as it was, in the world that it had then. The map and the panels read it as they read a socket's copy. */
export class PastScene extends Mirror {
  /** The deployed code replays this moment differently. */
  replayDiffers = false;

  readonly #motion: Motion;
  #snapshot: Snapshot | undefined;
  /** Playing began from scene time `t` at `since`, on the clock of `performance.now`. */
  #playing = { t: 0, since: 0, speed: 0 };

  constructor(
    readonly revision: string,
    readonly world: Json,
    readonly floors: Floors,
    fetchMap: (name: string | undefined) => Promise<MapView>,
  ) {
    super();
    this.#motion = new Motion(this, fetchMap);
  }

  /** While playing, this runs ahead of the last snapshot's `t`. */
  get drawnTime(): number {
    const { t, since, speed } = this.#playing;
    return speed === 0 ? this.t : t + ((performance.now() - since) / 1000) * speed;
  }

  show(snapshot: Snapshot & Replayed): void {
    this.#snapshot = snapshot;
    this.replayDiffers = snapshot.replayDiffers === true;
    this.apply(snapshot);
  }

  /** 0 stands still. Call after each `show`. */
  setSpeed(speed: number): void {
    const snapshot = this.#snapshot as Snapshot;
    const now = performance.now();
    // Playing keeps to its own clock, so that the time that each snapshot takes to come does not add up.
    if (speed !== this.#playing.speed || this.drawnTime < this.t) this.#playing = { t: this.t, since: now, speed };
    const { clock } = snapshot.scene;
    const { epoch, seq, durableSeq, t, entities } = snapshot;
    const tick = Math.floor(this.drawnTime / clock.tick);
    // Players glide from one frame to the next, but jump at a snapshot.
    const frame: Frame = { type: "frame", epoch, seq, durableSeq, t, tick, running: true, entities: { put: entities } };
    // The walkers take their speed from the clock, which afterwards shows the scene's own again.
    this.scene = { ...snapshot.scene, clock: { ...clock, speed } };
    this.#motion.follow(speed === 0 ? snapshot : frame, now);
    this.scene = snapshot.scene;
  }

  positionOf(body: LiveAgent | EntityView, now: number): Position {
    return this.#motion.positionOf(body, now);
  }
}
