import type { Point } from "../../schemas/common.ts";
import { distance, onSameStorey } from "../core/geometry.ts";
import { PLAYER_RADIUS } from "../core/passing.ts";
import { mapOf, onMap, onSameMap, type Position, toPoint } from "../core/position.ts";
import { SpatialHash } from "../core/spatial-hash.ts";
import type { Body } from "../model/body.ts";
import { Agent, type Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { System } from "../model/system.ts";

/** The room that a body takes up; 0 for none. */
export function radiusOf(body: Body): number {
  if (body instanceof Agent) return body.archetype.definition.radius ?? 0;
  return body.shape.player && body.enabled ? PLAYER_RADIUS : 0;
}

/** Two who overlap by less than this only touch. */
const TOUCHING = 1e-6;

interface Occupant {
  readonly body: Body;
  readonly at: Position;
  /** Copies of `at`, which are quicker to read than a list that may also hold a map's name. */
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** The ground that is taken: where players and agents with a `radius` stand, or where their walks will end. */
export class Occupancy implements System {
  private readonly occupants = new Map<Body, Occupant>();
  private readonly hash: SpatialHash<Occupant>;
  /** Of any archetype. With 0 nobody minds where others stand, so nothing is indexed. */
  private readonly widest: number;

  constructor(private readonly stage: Stage) {
    const radii = Object.values(stage.world.definition.archetypes).map(({ radius = 0 }) => radius);
    this.widest = radii.some((radius) => radius > 0) ? Math.max(PLAYER_RADIUS, ...radii) : 0;
    this.hash = new SpatialHash(Math.max(3, 4 * this.widest));
  }

  added(body: Body): void {
    this.update(body);
  }

  removed(body: Body): void {
    this.update(body);
  }

  reshaped(entity: Entity): void {
    this.update(entity);
  }

  moved(agent: Agent): void {
    this.update(agent);
  }

  update(body: Body): void {
    if (this.widest === 0) return;
    const radius = body.gone ? 0 : radiusOf(body);
    const at = radius > 0 ? this.groundOf(body) : undefined;
    const old = this.occupants.get(body);
    // A walk that arrives leaves its walker on the ground that it had reserved.
    if (old && at && old.radius === radius && mapOf(old.at) === mapOf(at) && distance(old.at, at) === 0) return;
    if (old) this.hash.remove(old, old.at);
    if (at) {
      const occupant = { body, at, x: at[0], y: at[1], radius };
      this.occupants.set(body, occupant);
      this.hash.add(occupant, at);
    } else if (old) this.occupants.delete(body);
  }

  /** The others that an agent would overlap if it stood at a place. */
  overlapping(agent: Agent, at: Position): Body[] {
    return this.within(agent, at, 0)
      .filter((other) => overlaps(other, at, radiusOf(agent)))
      .map(({ body }) => body);
  }

  isFree(agent: Agent, at: Position): boolean {
    return !this.within(agent, at, 0).some((other) => overlaps(other, at, radiusOf(agent)));
  }

  /** The others that an agent might overlap if it stood within `reach` of a place, whatever their height or map. */
  within(agent: Agent, at: Position, reach: number): Occupant[] {
    const room = reach + radiusOf(agent);
    const x = at[0];
    const y = at[1];
    const found: Occupant[] = [];
    for (const cell of this.hash.near(at, room + this.widest)) {
      for (const other of cell)
        if (isCloser(other.x - x, other.y - y, room + other.radius) && other.body !== agent) found.push(other);
    }
    this.stage.work.search += 1 + (found.length >> 3);
    return found;
  }

  /** Where a body stands or will stand. One that is walking to a portal takes no ground. */
  private groundOf(body: Body): Position | undefined {
    if (!(body instanceof Agent) || !body.state.walk) return this.stage.positionOf(body);
    const { walk, at } = body.state;
    return walk.portal ? undefined : onMap(walk.path.at(-1) as Point, mapOf(at));
  }
}

/** Those who stand near a place, in a form that quickly rules out hundreds of other places to stand. */
export class Neighbours {
  /** For each neighbour: its x, its y, and the distance to keep from it. */
  private readonly discs: number[] = [];

  constructor(stage: Stage, agent: Agent, middle: Position, reach: number) {
    for (const { at, x, y, radius } of stage.system(Occupancy).within(agent, middle, reach)) {
      if (onSameMap(at, middle) && onSameStorey(toPoint(at), toPoint(middle)))
        this.discs.push(x, y, radiusOf(agent) + radius - TOUCHING);
    }
  }

  areInTheWay(x: number, y: number): boolean {
    const { discs } = this;
    for (let i = 0; i < discs.length; i += 3)
      if (isCloser((discs[i] as number) - x, (discs[i + 1] as number) - y, discs[i + 2] as number)) return true;
    return false;
  }
}

const isCloser = (dx: number, dy: number, limit: number): boolean => dx * dx + dy * dy < limit * limit;

const overlaps = (other: Occupant, at: Position, radius: number): boolean =>
  distance(at, other.at) < radius + other.radius - TOUCHING;

/** Whether an agent could stand where it is now without overlapping anyone. */
export const hasRoomHere = (stage: Stage, agent: Agent): boolean =>
  radiusOf(agent) === 0 || stage.system(Occupancy).isFree(agent, stage.positionOf(agent));
