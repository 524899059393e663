import { NEVER } from "../core/clock.ts";
import { SpatialHash } from "../core/spatial-hash.ts";
import { equal, NONE } from "../core/value.ts";
import type { Body } from "../model/body.ts";
import { type Agent, bySerial, Entity } from "../model/body.ts";
import type { WakeSchedule } from "../model/roster.ts";
import type { Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import type { System } from "../model/system.ts";
import { cancelInterrupt, reviewMarks } from "./end.ts";
import { emptyQueue, forgetCustomer, ServiceChanges } from "./queue.ts";
import { makeRound, noticePlayers } from "./service-point.ts";
import { forgetVisits, offerFromSpot, Spots } from "./spots.ts";
import type { Interrupt } from "./state.ts";
import { queueState } from "./state.ts";

/** In tiles. */
const PLAYER_CELL = 16;

/** The part of a tick in which interest spots and service points make their offers. */
export class OfferSources implements System {
  /** Undefined when a spot has changed since the index was built. */
  private spots: Spots | undefined;
  /** When each agent is next checked against the spots. */
  private readonly checks: WakeSchedule;
  private readonly servicePoints = new Set<Entity>();
  private readonly changes: ServiceChanges;
  /** The service points, in the order in which they were made. */
  private points: Entity[] = [];
  private nextRound = NEVER;
  private hasCarriedPoint = false;

  constructor(private readonly stage: Stage) {
    this.checks = stage.roster.newSchedule();
    this.changes = stage.system(ServiceChanges);
    this.changes.listener = this;
  }

  customerLeft(staff: string, service: NonNullable<Interrupt["service"]>): void {
    this.stage.defer(() => cancelService(this.stage, staff, service));
  }

  added(body: Body): void {
    if (body instanceof Entity) this.index(body, body.shape);
  }

  removed(body: Body): void {
    if (body instanceof Entity) this.reshaped(body, body.shape);
    this.stage.defer(() => {
      for (const point of this.servicePoints) forgetCustomer(this.stage, point, body.id);
    });
  }

  reshaped(entity: Entity, before: EntityShape): void {
    this.index(entity, before);
    if (before.marks || before.interestSpot || before.servicePoint)
      this.stage.defer(() => reviewSource(this.stage, entity, before));
  }

  moved(agent: Agent): void {
    // An earlier system may move an agent, and the spots must see that in the same tick.
    this.checks.bringForward(agent.slot, this.stage.state.tick);
  }

  private index(entity: Entity, before: EntityShape): void {
    const { shape, gone } = entity;
    if (shape.interestSpot || before.interestSpot) this.spots = undefined;
    if (shape.player || before.player) this.changes.customers = true;
    if (!shape.servicePoint && !before.servicePoint) return;
    this.changes.points = true;
    if (!equal([shape.at, shape.map, shape.servicePoint], [before.at, before.map, before.servicePoint]))
      queueState(entity).line = NONE;
    if (shape.servicePoint && !gone) this.servicePoints.add(entity);
    else this.servicePoints.delete(entity);
  }

  get nextDue(): number {
    const { points, customers, rounds } = this.changes;
    if (!this.spots || points || customers || rounds || this.hasCarriedPoint) return 0;
    return Math.min(this.nextRound, this.spots.count > 0 ? this.checks.earliest : NEVER);
  }

  run(everything: boolean): void {
    const { stage, changes } = this;
    const asked = this.findVisitors(everything);
    this.findCustomers(everything);
    // Staff whose customers have just left must be free for a round in this tick.
    stage.settle();
    const isRoundDue = (point: Entity) => point.state.roundAt <= stage.state.tick;
    const rounds = changes.rounds || this.nextRound <= stage.state.tick ? this.points.filter(isRoundDue) : [];
    if (asked.size + rounds.length > 0) {
      for (const entity of [...new Set([...asked.keys(), ...rounds])].sort(bySerial)) {
        for (const agent of asked.get(entity) ?? [])
          if (!agent.gone && !entity.gone && entity.enabled) offerFromSpot(stage, entity, agent);
        if (isRoundDue(entity)) makeRound(stage, entity);
      }
    }
    if (!changes.rounds) return;
    changes.rounds = false;
    this.nextRound = this.points.reduce((first, point) => Math.min(first, point.state.roundAt), NEVER);
  }

  /** The agents to whom each interest spot is to make an offer now. */
  private findVisitors(everything: boolean): Map<Entity, Agent[]> {
    const { roster, state } = this.stage;
    if (everything || !this.spots) this.checks.bringAllForward(state.tick);
    this.spots ??= new Spots(this.stage);
    const { spots, checks } = this;
    const asked = new Map<Entity, Agent[]>();
    if (spots.count === 0) return asked;
    checks.sweep(state.tick, (slot) => {
      const agent = roster.at(slot);
      if (agent.gone) return;
      const next = spots.check(agent, (spot) => asked.get(spot)?.push(agent) ?? asked.set(spot, [agent]));
      checks.bringForward(slot, next);
    });
    return asked;
  }

  private findCustomers(everything: boolean): void {
    const { stage, changes } = this;
    if (changes.points) {
      this.points = [...this.servicePoints].sort(bySerial);
      this.hasCarriedPoint = this.points.some(({ state }) => state.carriedBy !== null);
      changes.points = false;
      changes.customers = true;
      changes.rounds = true;
    }
    if (!everything && !changes.customers && !this.hasCarriedPoint) return;
    changes.customers = false;
    const players = new SpatialHash<Entity>(PLAYER_CELL);
    for (const player of stage.players) if (player.enabled) players.add(player, player.at);
    for (const point of this.points) {
      noticePlayers(stage, point, players);
      // A checkpoint of 0.1.0 may have a queue at a disabled point.
      if (!point.enabled) emptyQueue(stage, point);
    }
  }
}

/** Applies a change or removal of an entity to the marks, visits and queue that it had `before`. */
function reviewSource(stage: Stage, entity: Entity, before: EntityShape): void {
  const { shape, gone, id } = entity;
  if (before.marks) reviewMarks(stage, entity, before);
  if (before.interestSpot && before.enabled && (gone || !shape.enabled || !shape.interestSpot)) forgetVisits(stage, id);
  if (!before.servicePoint) return;
  if (gone || !shape.servicePoint || !shape.enabled) emptyQueue(stage, entity);
}

function cancelService(stage: Stage, staff: string, service: Interrupt["service"]): void {
  const agent = stage.agent(staff);
  if (agent && equal(agent.state.interrupt?.service, service)) cancelInterrupt(stage, agent);
}
