import type { Point } from "../../../schemas/common.ts";
import type { MapView } from "../../../schemas/http.ts";
import type { Frame, LiveAgent, Snapshot } from "../../../schemas/live.ts";
import type { EntityView } from "../../../schemas/views.ts";
import { type DrawnPosition, drawnPosition, walkingPosition } from "../../core/drawn-position.ts";
import { distance, pointBetween } from "../../core/geometry.ts";
import { type Figure, Passing, PLAYER_RADIUS } from "../../core/passing.ts";
import { asPoint, type MapName } from "../../core/position.ts";
import { MapWalls } from "./map-walls.ts";
import type { Mirror } from "./mirror.ts";
import { ServerClock } from "./server-clock.ts";

interface Tween {
  from: Point;
  to: Point;
  map: MapName;
  since: number;
}

/** Milliseconds. Twice the gap between a player's moves, so that one late frame causes no stutter. */
const TWEEN_MS = 200;
/** Tiles. An entity that moves further in one frame has teleported, and is not interpolated. */
const TELEPORT_DISTANCE = 4;
/** Calls that come this soon after passing was worked out are taken to be for the same drawn frame. */
const SAME_FRAME_MS = 4;

/** Interpolates between frames: agents follow their paths, and entities ease to their last known positions. */
export class Motion {
  readonly #serverClock = new ServerClock();
  readonly #tweens = new Map<string, Tween>();
  readonly #walls: MapWalls;
  readonly #passing = new Passing((map) => this.#walls.on(map));
  /** The `now` that passing was last worked out for, and the real time in which that is used again. */
  #lastUpdate: { now: number; from: number; until: number } | undefined;

  constructor(
    private readonly mirror: Mirror,
    fetchMap: (map: MapName) => Promise<MapView>,
  ) {
    this.#walls = new MapWalls(mirror, fetchMap);
  }

  /** Call this after the mirror has applied the message. */
  follow(message: Snapshot | Frame, now: number): void {
    const clock = this.mirror.scene?.clock;
    this.#serverClock.sync(message.tick, message.running && clock ? clock.speed / clock.tick : 0, now);
    this.#lastUpdate = undefined;
    if (message.type === "snapshot") {
      this.#tweens.clear();
      this.#walls.keepFor(message.revision);
    }
    if (message.entities) this.#walls.forgetDoors();

    const changes = message.type === "snapshot" ? { put: message.entities } : message.entities;
    for (const id of changes?.remove ?? []) this.#tweens.delete(id);
    for (const change of [...(changes?.put ?? []), ...(changes?.patch ?? [])]) {
      const entity = this.mirror.entities.get(change.id);
      if (!entity || !(change.at || change.map)) continue;
      const { id, at, map } = entity;
      const tween = this.#tweens.get(id);
      const glides = tween && tween.map === map && distance(tween.to, at) <= TELEPORT_DISTANCE;
      this.#tweens.set(id, { from: glides ? pointAt(tween, now) : at, to: at, map, since: now });
    }
  }

  positionOf(body: LiveAgent | EntityView, now: number): DrawnPosition {
    if (!("walk" in body)) return this.#gliding(body, now);
    const { id, at, facing, map, walk, radius } = body;
    const position = walk
      ? walkingPosition(walk, this.#serverClock.tickAt(now), this.#tickSeconds, map)
      : drawnPosition(at, facing, false, map);
    return radius ? this.#stepAside(id, position, now) : position;
  }

  get #tickSeconds(): number {
    return this.mirror.scene?.clock.tick ?? 0;
  }

  #gliding({ id, at, facing, map }: EntityView, now: number): DrawnPosition {
    const tween = this.#tweens.get(id);
    if (!tween) return drawnPosition(at, facing, false, map);
    const isMoving = now < tween.since + TWEEN_MS && distance(tween.from, tween.to) > 0;
    return drawnPosition(pointAt(tween, now), facing, isMoving, map);
  }

  /** A game that leaves `now` out gives a new one with each call, and the calls of one drawn frame must share their work. */
  #stepAside(id: string, position: DrawnPosition, now: number): DrawnPosition {
    const last = this.#lastUpdate;
    if (last && (now === last.now || (now >= last.from && now < last.until)))
      return this.#passing.stepAside(id, position);
    const from = performance.now();
    this.#passing.update(this.#figuresAt(now), this.#serverClock.tickAt(now), this.#tickSeconds);
    const drawn = this.#passing.stepAside(id, position);
    this.#lastUpdate = { now, from, until: performance.now() + SAME_FRAME_MS };
    return drawn;
  }

  *#figuresAt(now: number): Iterable<Figure> {
    for (const agent of this.mirror.agents.values()) if (agent.radius) yield agent as Figure;
    for (const entity of this.mirror.entities.values()) {
      if (!entity.player || !entity.enabled) continue;
      const { x, y, z, map } = this.#gliding(entity, now);
      yield { id: entity.id, map, at: asPoint(x, y, z), radius: PLAYER_RADIUS };
    }
  }
}

function pointAt({ from, to, since }: Tween, now: number): Point {
  const part = Math.max(0, (now - since) / TWEEN_MS);
  return part >= 1 ? to : pointBetween(from, to, part);
}
