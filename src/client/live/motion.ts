import type { Point } from "../../../schemas/common.ts";
import type { Frame, LiveAgent, Snapshot } from "../../../schemas/live.ts";
import type { EntityView } from "../../../schemas/views.ts";
import { facingAt, placeAt } from "../../core/anchors.ts";
import { distance } from "../../core/geometry.ts";
import type { Mirror } from "./mirror.ts";
import { Playhead } from "./playhead.ts";

/** Where to draw something, in tiles. */
export interface Position {
  x: number;
  y: number;
  /** Degrees: 0 along +x, 90 along +y. */
  facing: number;
  moving: boolean;
}

interface Glide {
  from: Point;
  to: Point;
  since: number;
}

/** Milliseconds. Twice the gap between a player's moves, so one late frame does not stop it in its stride. */
const GLIDE = 200;
/** Tiles. An entity that goes further in one frame was put there, and does not glide. */
const LEAP = 4;

/** Fills in the time between frames: agents follow their walks, and entities glide to where they were last seen. */
export class Motion {
  readonly #playhead = new Playhead();
  readonly #glides = new Map<string, Glide>();

  constructor(private readonly mirror: Mirror) {}

  /** Call it once the mirror has the message. */
  follow(message: Snapshot | Frame, now: number): void {
    const clock = this.mirror.scene?.clock;
    this.#playhead.sync(message.tick, message.running && clock ? clock.speed / clock.tick : 0, now);
    if (message.type === "snapshot") this.#glides.clear();

    const changes = message.type === "snapshot" ? { put: message.entities } : message.entities;
    for (const id of changes?.remove ?? []) this.#glides.delete(id);
    for (const { id, at } of [...(changes?.put ?? []), ...(changes?.patch ?? [])]) {
      if (!at) continue;
      const glide = this.#glides.get(id);
      const from = glide && distance(glide.to, at) <= LEAP ? placeIn(glide, now) : at;
      this.#glides.set(id, { from, to: at, since: now });
    }
  }

  positionOf(body: LiveAgent | EntityView, now: number): Position {
    if ("walk" in body) return body.walk ? this.#walking(body.walk, now) : position(body.at, body.facing, false);
    const glide = this.#glides.get(body.id);
    if (!glide) return position(body.at, body.facing, false);
    return position(placeIn(glide, now), body.facing, now < glide.since + GLIDE && distance(glide.from, glide.to) > 0);
  }

  #walking(walk: NonNullable<LiveAgent["walk"]>, now: number): Position {
    const tick = Math.max(walk.departed, this.#playhead.tickAt(now));
    const tickSeconds = this.mirror.scene?.clock.tick ?? 0;
    return position(placeAt(walk, tick, tickSeconds), facingAt(walk, tick, tickSeconds), tick < walk.arrives);
  }
}

const position = ([x, y]: Point, facing: number, moving: boolean): Position => ({ x, y, facing, moving });

function placeIn({ from, to, since }: Glide, now: number): Point {
  const part = Math.max(0, (now - since) / GLIDE);
  return part >= 1 ? to : [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part];
}
