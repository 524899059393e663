import type { Offer } from "../../schemas/interrupts.ts";
import { NEVER } from "../core/clock.ts";
import { EPSILON } from "../core/geometry.ts";
import { onMap } from "../core/position.ts";
import type { SpatialHash } from "../core/spatial-hash.ts";
import { type Agent, bySerial, distanceOutside, type Entity, placeOfShape } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { inspecting } from "../model/tick-context.ts";
import { distanceBetween, isReachable } from "../movement/reach.ts";
import { offer } from "./offer.ts";
import { customerAt, joinQueue, leaveQueue, ServiceChanges } from "./queue.ts";
import { queueState } from "./state.ts";

/** An entity offers with itself as the source and, if it has marks, as the mark group, else as the target. */
export const offerFrom = ({ id, shape }: Entity, kind: string, tier: Offer["tier"]): Offer =>
  shape.marks?.length ? { kind, tier, source: id, marks: id } : { kind, tier, source: id, target: id };

/** Queues the players who have come within the radius, and lets go of those who have left it. */
export function noticePlayers(stage: Stage, point: Entity, playersByPlace: SpatialHash<Entity>): void {
  const state = queueState(point);
  if (stage.players.size + state.served.length === 0 && !state.queue.some(({ near }) => near)) return;
  const shape = stage.shapeOf(point);
  const radius = shape.servicePoint?.radius;
  const reach = radius ?? shape.radius ?? Math.max(...(shape.size ?? [0])) / 2;
  const players = playersByPlace.near(placeOfShape(shape), reach + EPSILON).flat();
  stage.work.steps += players.length >> 2;
  const near = players
    .filter((player) => player !== point && distanceOutside(shape, player.at, radius) <= EPSILON)
    .sort(bySerial)
    .map(({ id }) => id);
  if (state.served.length > 0) state.served = state.served.filter((id) => near.includes(id));
  for (const customer of state.queue) {
    if (customer.near && !near.includes(customer.id)) leaveQueue(stage, point, customer.id);
  }
  for (const id of near) {
    if (shape.servicePoint?.auto && !state.served.includes(id)) joinQueue(stage, point, id);
    const customer = customerAt(point, id);
    if (customer) customer.near = true;
  }
}

/**
 * The staff to ask, in order: those with a path to the point, then those without, who may serve from where they stand,
 * and last those who have failed, once they have rested. Among equals the nearest comes first.
 */
function staffOf(stage: Stage, point: Entity, kind: string, listed: readonly string[] | undefined): Agent[] {
  const servesIt = ({ archetype }: Agent) =>
    archetype.job && archetype.handlers.get(kind)?.[0]?.behaviour === archetype.job;
  const { failures } = point.state;
  const failureOf = ({ id }: Agent) => failures.findIndex((failure) => failure.staff === id);
  const everyone = listed?.map((id) => stage.agent(id)) ?? stage.roster.agents.filter(servesIt);
  const staff = everyone.filter(
    (agent): agent is Agent => agent !== undefined && (failures[failureOf(agent)]?.until ?? 0) <= stage.state.tick,
  );
  if (staff.length < 2) return staff;
  const { at, marks, map } = stage.shapeOf(point);
  const targets = marks?.length ? marks : [{ at }];
  return staff
    .map((agent) => {
      const failed = failureOf(agent);
      const ctx = inspecting(stage, agent);
      const rank = failed >= 0 ? 2 + failed : targets.some((target) => isReachable(ctx, onMap(target.at, map))) ? 0 : 1;
      return { agent, rank, away: distanceBetween(ctx, ctx.here, onMap(at, map)) };
    })
    .sort((a, b) => a.rank - b.rank || a.away - b.away || 0)
    .map(({ agent }) => agent);
}

/** For each customer whom nobody is serving, offers to the staff in turn until one accepts. */
export function makeRound(stage: Stage, point: Entity): void {
  const state = queueState(point);
  const { servicePoint } = point.shape;
  const unserved = () => state.queue.filter((customer) => customer.staff === null);
  state.roundAt = NEVER;
  stage.system(ServiceChanges).rounds = true;
  if (!servicePoint || !point.enabled || unserved().length === 0) return;

  const staff = staffOf(stage, point, servicePoint.kind, servicePoint.staff);
  for (const customer of unserved()) {
    const offered = offerFrom(point, servicePoint.kind, "firm");
    offered.data = { ...customer.data, customer: customer.id };
    const service = { point: point.id, customer: customer.id };
    stage.work.steps += staff.length;
    const server = staff.find((each) => each.id !== customer.id && offer(stage, each, offered, { service }).accepted);
    customer.staff = server?.id ?? null;
  }
  if (unserved().length > 0) state.roundAt = stage.state.tick + stage.world.clock.periodOf(servicePoint.retry);
}
