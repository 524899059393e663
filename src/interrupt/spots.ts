import { travelled } from "../core/anchors.ts";
import { NEVER, ticksToCover } from "../core/clock.ts";
import { distance, EPSILON, PathCursor } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import type { Position } from "../core/position.ts";
import { type MapName, mapOf } from "../core/position.ts";
import { SpatialHash } from "../core/spatial-hash.ts";
import { type Agent, distanceOutside, type Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { AgentState, EntityShape } from "../model/state.ts";
import { TickContext } from "../model/tick-context.ts";
import type { Walk } from "../movement/state.ts";
import { isSpotCoolingDown } from "./cooldowns.ts";
import { offer } from "./offer.ts";
import { offerFrom } from "./service-point.ts";
import { receiverState } from "./state.ts";

/** A spot that is not indexed under an agent's cell is at least this far from the agent. */
const MARGIN = 16;
/** How many strides ahead one check follows a walk. */
const STRIDES = 32;
/** In tiles: more than a `PathCursor` can differ from an agent's real position. */
const ROUNDING = 1e-6;

/** The enabled interest spots, indexed by place. */
export class Spots {
  readonly count: number;
  private readonly cells = new SpatialHash<Entity>(MARGIN);
  /** The spots that are too large to index, and those that are being carried. */
  private readonly everywhere: Entity[] = [];
  /** The maps that have a spot. Most interiors have none. */
  private readonly maps = new Set<MapName>();

  constructor(private readonly stage: Stage) {
    const spots = [...stage.entities.values()].filter((entity) => entity.shape.interestSpot && entity.enabled);
    this.count = spots.length;
    for (const spot of spots) {
      this.maps.add(spot.shape.map);
      const { size = [0, 0], radius, interestSpot } = spot.shape;
      const reach = (interestSpot?.radius ?? radius ?? distance([0, 0], size) / 2) + MARGIN;
      if (spot.state.carriedBy !== null || !this.cells.add(spot, spot.at, reach)) this.everywhere.push(spot);
    }
  }

  /** Finds the spots that are to ask an agent now, and gives the tick on which to check the agent again. */
  check(agent: Agent, ask: (spot: Entity) => void): number {
    const { stage } = this;
    const { tick } = stage.state;
    const { state } = agent;
    if (state.visits.length + this.everywhere.length === 0 && !this.maps.has(mapOf(state.at))) return NEVER;
    const here = stage.positionOf(agent);
    const visits: AgentState["visits"][number][] = [];
    let next = NEVER;
    const consider = (spot: Entity) => {
      stage.work.steps++;
      const shape = stage.shapeOf(spot);
      const outside = outsideOf(shape, here);
      if (spot.state.carriedBy !== null) next = tick + 1;
      if (outside > EPSILON || visits.length >= LIMITS.visits) return;
      if (spot.logic.when) next = tick + 1;
      if (spot.logic.when && !new TickContext(stage, agent).passes(spot.logic.when)) return;
      let due = state.visits.find((visit) => visit.spot === spot.id)?.due ?? tick;
      if (due <= tick) {
        ask(spot);
        const every = shape.interestSpot?.every;
        due = every === undefined ? NEVER : tick + stage.world.clock.periodOf(every);
      }
      visits.push({ spot: spot.id, due });
      next = Math.min(next, due);
    };
    const spots = this.near(here);
    spots.forEach(consider);
    if (visits.length + state.visits.length > 0) receiverState(agent).visits = visits;

    const { walk } = state;
    const now = agent.ownTick(tick);
    if (walk && !state.pause && next > tick + 1) next = Math.min(next, tick + this.ticksToEdge(walk, now, here, spots));
    stage.work.steps++;
    return next;
  }

  private near(point: Position): readonly Entity[] {
    return this.everywhere.length > 0 ? [...this.cells.at(point), ...this.everywhere] : this.cells.at(point);
  }

  /**
   * The ticks until a walk may cross the edge of one of `spots`. It looks no further ahead than `MARGIN`, where other
   * spots may begin.
   */
  private ticksToEdge(walk: Walk, now: number, here: Position, spots: readonly Entity[]): number {
    const horizon = now + ticksToCover(MARGIN, walk.speed * this.stage.world.clock.tick);
    let first = horizon <= walk.arrives ? horizon : NEVER;
    for (const { shape } of spots) first = this.crossing(walk, now, here, shape, first);
    return first === NEVER ? NEVER : first - now;
  }

  /** The first tick on which a walk may cross a spot's edge, or else `until`. Its strides are too short to miss one. */
  private crossing(walk: Walk, now: number, here: Position, shape: EntityShape, until: number): number {
    const { tick: seconds } = this.stage.world.clock;
    const cursor = new PathCursor(walk.path);
    let outside = outsideOf(shape, here);
    const wasInside = outside <= EPSILON;
    let at = now;
    for (let stride = 0; stride < STRIDES; stride++) {
      this.stage.work.steps++;
      const next = at + ticksToCover(Math.abs(outside), walk.speed * seconds);
      if (next > walk.arrives || next >= until) return until;
      at = next;
      outside = outsideOf(shape, cursor.advanceTo(travelled(walk, at, seconds)));
      // Within `ROUNDING` of the edge counts as a crossing, so that `check` tests the agent's real position.
      if (wasInside ? outside > -ROUNDING : outside < ROUNDING) break;
    }
    return at;
  }
}

const outsideOf = (shape: EntityShape, point: Position) => distanceOutside(shape, point, shape.interestSpot?.radius);

export function offerFromSpot(stage: Stage, spot: Entity, agent: Agent): void {
  const { kind, chance } = spot.shape.interestSpot as NonNullable<Entity["shape"]["interestSpot"]>;
  if (agent.state.endings.some((ending) => ending.spot === spot.id && isSpotCoolingDown(stage, ending))) return;
  if (chance < 1 && new TickContext(stage, agent).draw() >= chance) return;
  offer(stage, agent, offerFrom(spot, kind, "polite"), { spot: spot.id });
}

/** Forgets who is at a spot, so that they count as new arrivals if it is enabled again. */
export function forgetVisits(stage: Stage, id: string): void {
  for (const agent of stage.roster.agents) {
    const state = receiverState(agent);
    if (state.visits.length > 0) state.visits = state.visits.filter(({ spot }) => spot !== id);
  }
}
