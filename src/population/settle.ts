import { cancelInterrupt, reviewMarks } from "../interrupt/end.ts";
import { callRound, leaveQueue } from "../interrupt/queue.ts";
import { forgetVisits } from "../interrupt/spots.ts";
import { Agent, type Body, type Entity } from "../model/body.ts";
import { putDown } from "../model/carry.ts";
import type { Aftermath, Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import { refreshDoors } from "../model/walk.ts";
import { standDown } from "./stand-down.ts";
import { depart } from "./travel.ts";

/** Carries out the consequences that had to wait until no tree was running. */
export function settle(stage: Stage): void {
  const { aftermath } = stage;
  if (aftermath.length > 0) {
    // Settling one may add more, which this loop reaches.
    for (const item of aftermath) carryOut(stage, item);
    aftermath.length = 0;
  }
  refreshDoors(stage);
}

function carryOut(stage: Stage, item: Aftermath): void {
  if (item.type === "reshaped") review(stage, item.entity, item.before);
  else if (item.type === "removed") release(stage, item.body);
  else if (item.type === "departing") depart(stage, item.agent, item.to, item.at);
  else {
    const staff = stage.agent(item.staff);
    const service = staff?.state.interrupt?.service;
    if (staff && service?.point === item.point && service.customer === item.customer) cancelInterrupt(stage, staff);
  }
}

function review(stage: Stage, entity: Entity, before: EntityShape): void {
  const { shape, gone, id } = entity;
  if (before.marks) reviewMarks(stage, entity, before);
  if (before.interestSpot && before.enabled && (gone || !shape.enabled || !shape.interestSpot)) forgetVisits(stage, id);
  if (!before.servicePoint) return;
  if (gone || !shape.servicePoint) for (const customer of entity.state.queue) leaveQueue(stage, entity, customer.id);
  else if (shape.enabled && !before.enabled) callRound(stage, entity);
}

function release(stage: Stage, body: Body): void {
  if (body instanceof Agent) retire(stage, body);
  else {
    const carrier = stage.carrierOf(body);
    if (carrier) putDown(stage, carrier, body, body.shape.at);
    review(stage, body, body.shape);
  }
  for (const point of stage.servicePoints) {
    if (point.state.queue.length > 0) leaveQueue(stage, point, body.id);
    if (point.state.served.includes(body.id)) point.state.served = point.state.served.filter((id) => id !== body.id);
  }
}

function retire(stage: Stage, agent: Agent): void {
  standDown(stage, agent);
  for (const id of agent.state.carrying) {
    const item = stage.entities.get(id);
    if (item) putDown(stage, agent, item, stage.positionOf(agent));
  }
  stage.emit(agent, { type: "agent.removed" });
}
