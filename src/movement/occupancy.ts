import type { Point } from "../../schemas/common.ts";
import { distance } from "../core/geometry.ts";
import { PLAYER_RADIUS } from "../core/passing.ts";
import { mapOf, onMap, type Position } from "../core/position.ts";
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
    this.hash = new SpatialHash(Math.max(1, 4 * this.widest));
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
    const old = this.occupants.get(body);
    if (old) this.hash.remove(old, old.at);
    this.occupants.delete(body);
    const radius = radiusOf(body);
    const walk = body instanceof Agent ? body.state.walk : null;
    if (body.gone || radius === 0 || walk?.portal) return;
    const here = this.stage.positionOf(body);
    const occupant = { body, radius, at: walk ? onMap(walk.path.at(-1) as Point, mapOf(here)) : here };
    this.occupants.set(body, occupant);
    this.hash.add(occupant, occupant.at);
  }

  /** The others that an agent would overlap if it stood at a place. */
  overlapping(agent: Agent, at: Position): Body[] {
    const radius = radiusOf(agent);
    return this.near(at, radius)
      .flatMap((cell) => cell.filter((other) => other.body !== agent && overlaps(other, at, radius)))
      .map(({ body }) => body);
  }

  isFree(agent: Agent, at: Position): boolean {
    return !this.firstInTheWay(agent, at);
  }

  firstInTheWay(agent: Agent, at: Position): Occupant | undefined {
    const radius = radiusOf(agent);
    for (const cell of this.near(at, radius)) {
      for (const other of cell) if (other.body !== agent && overlaps(other, at, radius)) return other;
    }
    return undefined;
  }

  private near(at: Position, radius: number): (readonly Occupant[])[] {
    this.stage.work.search++;
    return this.hash.near(at, radius + this.widest);
  }
}

/**
 * Tries many places that are close together, while nobody moves. Whoever is in the way of one is in the way of many more,
 * so most are ruled out with no look at the index.
 */
export class RoomSearch {
  /** For each occupant that was in the way: its x, its y, and the square of the distance to keep from it. */
  private readonly met: number[] = [];

  constructor(
    private readonly occupancy: Occupancy,
    private readonly agent: Agent,
  ) {}

  isRuledOut(x: number, y: number): boolean {
    const { met } = this;
    for (let i = met.length - 3; i >= 0; i -= 3) {
      const dx = (met[i] as number) - x;
      const dy = (met[i + 1] as number) - y;
      if (dx * dx + dy * dy < (met[i + 2] as number)) return true;
    }
    return false;
  }

  isFree(at: Position): boolean {
    if (this.isRuledOut(at[0], at[1])) return false;
    const other = this.occupancy.firstInTheWay(this.agent, at);
    if (!other) return true;
    const room = radiusOf(this.agent) + other.radius - TOUCHING;
    this.met.push(other.at[0], other.at[1], room * room);
    return false;
  }
}

const overlaps = (other: Occupant, at: Position, radius: number): boolean =>
  distance(at, other.at) < radius + other.radius - TOUCHING;

/** Whether an agent could stand where it is now without overlapping anyone. */
export const hasRoomHere = (stage: Stage, agent: Agent): boolean =>
  radiusOf(agent) === 0 || stage.system(Occupancy).isFree(agent, stage.positionOf(agent));
