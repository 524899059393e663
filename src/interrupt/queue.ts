import type { JsonObject } from "../../schemas/common.ts";
import type { InterruptOutcome } from "../../schemas/interrupts.ts";
import { LIMITS } from "../core/limits.ts";
import { quote } from "../core/suggest.ts";
import { NONE } from "../core/value.ts";
import type { Agent, Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { runningActions } from "../tree/frames.ts";
import { type Customer, type Interrupt, queueState } from "./state.ts";

/** The state of a `waitForService` action. */
export type Queueing = { point: string; served: boolean };

/** What has changed at service points since they last ran. */
export class ServiceChanges {
  /** The set of service points. */
  points = true;
  /** Who is near one, or may join its queue. */
  customers = true;
  /** When one makes its next round. */
  rounds = true;
  /** Set by `OfferSources`, which ends the interrupt of a member of staff whose customer has left. */
  listener: { customerLeft(staff: string, service: NonNullable<Interrupt["service"]>): void } | undefined;
}

export const customerAt = (point: Entity, id: string): Customer | undefined =>
  point.state.queue.find((customer) => customer.id === id);

/** Schedules a service point's next round of offers, by default as soon as can be. */
export function scheduleRound(stage: Stage, point: Entity, tick = stage.state.tick): void {
  queueState(point).roundAt = Math.min(point.state.roundAt, tick);
  stage.system(ServiceChanges).rounds = true;
  stage.changedIds?.add(point.id);
}

/** Why a service point takes no new customer, if it takes none. */
export function queueProblem({ id, enabled, state }: Entity): string | undefined {
  if (!enabled) return `${quote(id)} is disabled; enable it first`;
  return state.queue.length >= LIMITS.queue ? `the queue is full, at ${LIMITS.queue} customers` : undefined;
}

export function emptyQueue(stage: Stage, point: Entity): void {
  for (const customer of point.state.queue) leaveQueue(stage, point, customer.id);
}

/** Adds a customer to a queue; false if it has a `queueProblem`. A customer who is already in it keeps their place. */
export function joinQueue(stage: Stage, point: Entity, id: string, data?: JsonObject): boolean {
  const state = queueState(point);
  const waiting = customerAt(point, id);
  if (waiting) waiting.data = data ?? waiting.data;
  else if (queueProblem(point)) return false;
  else {
    state.queue.push({ id, data: data ?? {}, staff: null, near: false });
    state.served = state.served.filter((each) => each !== id);
    scheduleRound(stage, point);
  }
  return true;
}

export function leaveQueue(stage: Stage, point: Entity, id: string): void {
  const customer = customerAt(point, id);
  if (!customer) return;
  queueState(point).queue = point.state.queue.filter((each) => each !== customer);
  stage.changedIds?.add(point.id);
  // Those behind move up.
  if (point.state.line.length > 0) stage.notify(point.id);
  if (point.state.queue.length === 0) queueState(point).line = NONE;
  const { staff } = customer;
  if (staff !== null) stage.system(ServiceChanges).listener?.customerLeft(staff, { point: point.id, customer: id });
  const agent = stage.agent(id);
  if (agent) stage.wake(agent);
}

/** Keeps a player who is still within the radius from being queued again. */
export function dismiss(stage: Stage, point: Entity, id: string): void {
  if (stage.entities.has(id) && !point.state.served.includes(id)) point.state.served.push(id);
  stage.system(ServiceChanges).customers = true;
}

function recordOutcome({ state: { tick }, world }: Stage, point: Entity, { id }: Agent, served: boolean): void {
  const state = queueState(point);
  const until = tick + world.clock.periodOf(point.shape.servicePoint?.retry ?? 0);
  state.failures = served
    ? state.failures.filter((failure) => failure.until > tick)
    : [...state.failures.filter(({ staff }) => staff !== id), { staff: id, until }];
}

export function endService(
  stage: Stage,
  staff: Agent,
  service: NonNullable<Interrupt["service"]>,
  outcome: InterruptOutcome,
): void {
  const point = stage.entities.get(service.point);
  if (!point) return;
  scheduleRound(stage, point, stage.state.tick + 1);
  const customer = customerAt(point, service.customer);
  if (customer?.staff !== staff.id) return;
  customer.staff = null;
  if (outcome !== "cancelled") recordOutcome(stage, point, staff, outcome === "success");
  if (outcome !== "success") return;
  leaveQueue(stage, point, customer.id);
  dismiss(stage, point, customer.id);
  stage.emit(staff, { type: "service.served", ...service });
  const agent = stage.agent(customer.id);
  for (const { detail } of agent ? runningActions<Queueing>(stage.world, agent.state, "waitForService") : []) {
    if (detail.point === point.id) detail.served = true;
  }
}

/** Drops every trace of a body that has left the scene. */
export function forgetCustomer(stage: Stage, point: Entity, id: string): void {
  const state = queueState(point);
  if (state.queue.length > 0) leaveQueue(stage, point, id);
  if (state.failures.length > 0) state.failures = state.failures.filter(({ staff }) => staff !== id);
  if (state.served.includes(id)) state.served = state.served.filter((each) => each !== id);
}
