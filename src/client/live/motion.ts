import type { Point } from "../../../schemas/common.ts";
import type { Frame, LiveAgent, Snapshot } from "../../../schemas/live.ts";
import type { EntityView } from "../../../schemas/views.ts";
import { facingAt, placeAt } from "../../core/anchors.ts";
import { distance } from "../../core/geometry.ts";
import type { Mirror } from "./mirror.ts";
import { ServerClock } from "./server-clock.ts";

/** Where to draw something, in tiles. */
export interface Position {
  x: number;
  y: number;
  /** Degrees: 0 along +x, 90 along +y. */
  facing: number;
  moving: boolean;
}

interface Tween {
  from: Point;
  to: Point;
  since: number;
}

/** Milliseconds. Twice the gap between a player's moves, so that one late frame causes no stutter. */
const TWEEN_MS = 200;
/** Tiles. An entity that moves further in one frame has teleported, and is not interpolated. */
const TELEPORT_DISTANCE = 4;

/** Interpolates between frames: agents follow their paths, and entities ease to their last known positions. */
export class Motion {
  readonly #serverClock = new ServerClock();
  readonly #tweens = new Map<string, Tween>();

  constructor(private readonly mirror: Mirror) {}

  /** Call this after the mirror has applied the message. */
  follow(message: Snapshot | Frame, now: number): void {
    const clock = this.mirror.scene?.clock;
    this.#serverClock.sync(message.tick, message.running && clock ? clock.speed / clock.tick : 0, now);
    if (message.type === "snapshot") this.#tweens.clear();

    const changes = message.type === "snapshot" ? { put: message.entities } : message.entities;
    for (const id of changes?.remove ?? []) this.#tweens.delete(id);
    for (const { id, at } of [...(changes?.put ?? []), ...(changes?.patch ?? [])]) {
      if (!at) continue;
      const tween = this.#tweens.get(id);
      const from = tween && distance(tween.to, at) <= TELEPORT_DISTANCE ? pointAt(tween, now) : at;
      this.#tweens.set(id, { from, to: at, since: now });
    }
  }

  positionOf(body: LiveAgent | EntityView, now: number): Position {
    if ("walk" in body) return body.walk ? this.#walking(body.walk, now) : position(body.at, body.facing, false);
    const tween = this.#tweens.get(body.id);
    if (!tween) return position(body.at, body.facing, false);
    return position(
      pointAt(tween, now),
      body.facing,
      now < tween.since + TWEEN_MS && distance(tween.from, tween.to) > 0,
    );
  }

  #walking(walk: NonNullable<LiveAgent["walk"]>, now: number): Position {
    const tick = Math.max(walk.departed, this.#serverClock.tickAt(now));
    const tickSeconds = this.mirror.scene?.clock.tick ?? 0;
    return position(placeAt(walk, tick, tickSeconds), facingAt(walk, tick, tickSeconds), tick < walk.arrives);
  }
}

const position = ([x, y]: Point, facing: number, moving: boolean): Position => ({ x, y, facing, moving });

function pointAt({ from, to, since }: Tween, now: number): Point {
  const part = Math.max(0, (now - since) / TWEEN_MS);
  return part >= 1 ? to : [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part];
}
