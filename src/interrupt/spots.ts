import type { Point } from "../../schemas/common.ts";
import { placeAt } from "../core/anchors.ts";
import { Cells } from "../core/cells.ts";
import { NEVER, ticksToCover } from "../core/clock.ts";
import { distance, NOISE } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import { type Agent, distanceOutside, type Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { AgentState, EntityShape, Walk } from "../model/state.ts";
import { Turn } from "../model/turn.ts";
import { keepsSpotQuiet } from "./cooldowns.ts";
import { offer } from "./offer.ts";
import { offerFrom } from "./service-point.ts";

/** A spot that is not filed under an agent's cell is at least this far from it. */
const MARGIN = 16;
/** How far ahead one look follows a walk. */
const STRIDES = 32;

/** The enabled interest spots, filed by place. */
export class Spots {
  readonly count: number;
  private readonly cells = new Cells<Entity>(MARGIN);
  /** Those too large to file, and those that are being carried. */
  private readonly everywhere: Entity[] = [];

  constructor(private readonly stage: Stage) {
    const spots = [...stage.entities.values()].filter((entity) => entity.shape.interestSpot && entity.enabled);
    this.count = spots.length;
    for (const spot of spots) {
      const { at, size = [0, 0], radius, interestSpot } = spot.shape;
      const reach = (interestSpot?.radius ?? radius ?? distance([0, 0], size) / 2) + MARGIN;
      if (spot.state.carriedBy !== null || !this.cells.add(spot, at, reach)) this.everywhere.push(spot);
    }
  }

  /** Finds the spots that are to ask an agent now, and sets when it must next be looked for. */
  look(agent: Agent, ask: (spot: Entity) => void): void {
    const { stage } = this;
    const { tick } = stage.state;
    const { state } = agent;
    const here = stage.positionOf(agent);
    const visits: AgentState["visits"][number][] = [];
    let next = NEVER;
    const consider = (spot: Entity) => {
      stage.steps++;
      const shape = stage.shapeOf(spot);
      const outside = outsideOf(shape, here);
      if (spot.state.carriedBy !== null) next = tick + 1;
      if (outside > NOISE || visits.length >= LIMITS.visits) return;
      if (spot.logic.when) next = tick + 1;
      if (spot.logic.when && !new Turn(stage, agent).passes(spot.logic.when)) return;
      let due = state.visits.find((visit) => visit.spot === spot.id)?.due ?? tick;
      if (due <= tick) {
        ask(spot);
        const every = shape.interestSpot?.every;
        due = every === undefined ? NEVER : tick + stage.world.clock.periodOf(every);
      }
      visits.push({ spot: spot.id, due });
      next = Math.min(next, due);
    };
    this.near(here).forEach(consider);
    if (visits.length + state.visits.length > 0) state.visits = visits;

    const { walk } = state;
    const now = agent.ownTick(tick);
    if (walk && !state.pause && next > tick + 1) next = Math.min(next, tick + this.ticksToEdge(walk, now));
    stage.roster.visits.bringForward(agent.slot, next);
    stage.steps++;
  }

  private near(point: Point): readonly Entity[] {
    return this.everywhere.length > 0 ? [...this.cells.at(point), ...this.everywhere] : this.cells.at(point);
  }

  /** Follows a walk ahead, in strides too short to cross the edge of a spot unseen, to the tick on which it crosses one. */
  private ticksToEdge(walk: Walk, now: number): number {
    const { tick: seconds } = this.stage.world.clock;
    let first: string | undefined;
    let at = now;
    for (let stride = 0; stride < STRIDES; stride++) {
      const point = placeAt(walk, at, seconds);
      let [gap, inside] = [MARGIN, ""];
      for (const { shape, state } of this.near(point)) {
        const outside = outsideOf(shape, point);
        this.stage.steps++;
        gap = Math.min(gap, Math.abs(outside));
        if (outside <= NOISE) inside += `${state.serial} `;
      }
      first ??= inside;
      if (inside !== first) break;
      if (at >= walk.arrives) return NEVER;
      at = Math.min(walk.arrives, at + ticksToCover(gap, walk.speed * seconds));
    }
    return at - now;
  }
}

const outsideOf = (shape: EntityShape, point: Point) => distanceOutside(shape, point, shape.interestSpot?.radius);

export function offerFromSpot(stage: Stage, spot: Entity, agent: Agent): void {
  const { kind, chance } = spot.shape.interestSpot as NonNullable<Entity["shape"]["interestSpot"]>;
  if (agent.state.endings.some((ending) => ending.spot === spot.id && keepsSpotQuiet(stage, ending))) return;
  if (chance < 1 && new Turn(stage, agent).draw() >= chance) return;
  offer(stage, agent, offerFrom(spot, kind, "polite"), { spot: spot.id });
}

/** Those who are at a spot that is enabled again have come to it afresh. */
export function forgetVisits(stage: Stage, id: string): void {
  for (const { state } of stage.roster.agents) {
    if (state.visits.length > 0) state.visits = state.visits.filter(({ spot }) => spot !== id);
  }
}
