import type { Position } from "../core/position.ts";
import type { Body } from "../model/body.ts";
import { Agent, type Entity, movedTo } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { System } from "../model/system.ts";
export interface CarrierState {
  /** The ids of the entities that the agent carries. */
  carrying: readonly string[];
}

export interface ItemState {
  carriedBy: string | null;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<CarrierState> {}
  interface EntityState extends Readonly<ItemState> {}
}

export const carriedItems = (stage: Stage, { state }: Agent): Entity[] =>
  state.carrying.flatMap((id) => stage.entities.get(id) ?? []);

function link(carrier: CarrierState, item: ItemState, carrying: readonly string[], carriedBy: string | null): void {
  carrier.carrying = carrying;
  item.carriedBy = carriedBy;
}

export function take(stage: Stage, agent: Agent, item: Entity): void {
  if (item.state.carriedBy === agent.id) return;
  link(agent.state, item.state, [...agent.state.carrying, item.id], agent.id);
  stage.reshape(item, item.shape);
  stage.wake(agent);
}

export function putDown(stage: Stage, agent: Agent, item: Entity, at: Position): void {
  const rest = agent.state.carrying.filter((id) => id !== item.id);
  link(agent.state, item.state, rest, null);
  if (!item.gone) stage.reshape(item, movedTo(item.shape, [...at]));
  stage.wake(agent);
}

/** Moves items with their carriers, and parts the two when either is removed. */
export class Carrying implements System {
  constructor(private readonly stage: Stage) {}

  moved(agent: Agent): void {
    if (agent.state.carrying.length > 0) for (const item of carriedItems(this.stage, agent)) this.stage.changed(item);
  }

  removed(body: Body): void {
    const { stage } = this;
    stage.defer(() => {
      if (body instanceof Agent) {
        for (const item of carriedItems(stage, body)) putDown(stage, body, item, stage.positionOf(body));
        return;
      }
      const carrier = stage.carrierOf(body);
      if (carrier) putDown(stage, carrier, body, body.at);
    });
  }
}
