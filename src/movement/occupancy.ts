import type { Point } from "../../schemas/common.ts";
import { PLAYER_RADIUS } from "../core/passing.ts";
import { type MapName, mapOf, onMap, type Position } from "../core/position.ts";
import type { Body } from "../model/body.ts";
import { Agent, type Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { System } from "../model/system.ts";
import { DiscGrid } from "./disc-grid.ts";
import type { Neighbours } from "./neighbours.ts";

/** The room that a body takes up; 0 for none. */
export function radiusOf(body: Body): number {
  if (body instanceof Agent) return body.archetype.definition.radius ?? 0;
  return body.shape.player && body.enabled ? PLAYER_RADIUS : 0;
}

/** Two who overlap by less than this only touch. */
const TOUCHING = 1e-6;

/** Where a body is indexed. */
interface Entry {
  readonly grid: DiscGrid<Body>;
  readonly key: number;
}

/** The ground that is taken: where players and agents with a `radius` stand, or where their walks will end. */
export class Occupancy implements System {
  private readonly entries = new Map<Body, Entry>();
  private readonly grids = new Map<MapName, DiscGrid<Body>>();
  /** Of any archetype. With 0 nobody minds where others stand, so nothing is indexed. */
  private readonly widest: number;
  /** The body that moved last. It may stop, pass a portal and set off in one update, so it is indexed when next needed. */
  private stale: Body | undefined;

  constructor(private readonly stage: Stage) {
    const radii = Object.values(stage.world.definition.archetypes).map(({ radius = 0 }) => radius);
    this.widest = radii.some((radius) => radius > 0) ? Math.max(PLAYER_RADIUS, ...radii) : 0;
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
    this.reindexStale(body);
    this.stale = body;
  }

  /** The others that an agent would overlap if it stood at a place. */
  overlapping(agent: Agent, at: Position): Body[] {
    this.reindexStale(agent);
    const others = this.gridAt(at).overlapping(at, radiusOf(agent) - TOUCHING, agent);
    this.stage.work.search += 1 + (others.length >> 3);
    return others;
  }

  isFree(agent: Agent, at: Position): boolean {
    return this.overlapping(agent, at).length === 0;
  }

  /** The others that an agent might overlap if it stood within `reach` of a place. */
  neighbours(agent: Agent, at: Position, reach: number): Neighbours {
    this.reindexStale(agent);
    // Stricter than `overlapping`, so that a place which is clear of them is still free once it has been rounded.
    const neighbours = this.gridAt(at).around(at, reach, radiusOf(agent) - TOUCHING / 2, agent);
    this.stage.work.search += 1 + (neighbours.count >> 3);
    return neighbours;
  }

  /** Indexes the body that moved last, unless it is `except`. */
  private reindexStale(except: Body): void {
    const body = this.stale;
    if (!body || body === except) return;
    this.stale = undefined;
    const radius = body.gone ? 0 : radiusOf(body);
    const at = radius > 0 ? this.groundOf(body) : undefined;
    const old = this.entries.get(body);
    old?.grid.remove(body, old.key);
    if (at) {
      const grid = this.gridAt(at);
      this.entries.set(body, { grid, key: grid.add(body, at, radius) });
    } else if (old) this.entries.delete(body);
  }

  private gridAt(at: Position): DiscGrid<Body> {
    let grid = this.grids.get(mapOf(at));
    if (!grid) {
      grid = new DiscGrid(this.widest);
      this.grids.set(mapOf(at), grid);
    }
    return grid;
  }

  /** Where a body stands or will stand. One that is walking to a portal takes no ground. */
  private groundOf(body: Body): Position | undefined {
    if (!(body instanceof Agent) || !body.state.walk) return this.stage.positionOf(body);
    const { walk, at } = body.state;
    return walk.portal ? undefined : onMap(walk.path.at(-1) as Point, mapOf(at));
  }
}

/** Whether an agent could stand where it is now without overlapping anyone. */
export const hasRoomHere = (stage: Stage, agent: Agent): boolean =>
  radiusOf(agent) === 0 || stage.system(Occupancy).isFree(agent, stage.positionOf(agent));
