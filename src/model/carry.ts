import type { Point } from "../../schemas/common.ts";
import { type Agent, type Entity, movedTo } from "./body.ts";
import type { Stage } from "./stage.ts";

export function take(stage: Stage, agent: Agent, item: Entity): void {
  if (item.state.carriedBy === agent.id) return;
  item.state.carriedBy = agent.id;
  agent.state.carrying = [...agent.state.carrying, item.id];
  stage.reshape(item, item.shape);
  stage.wake(agent);
}

export function putDown(stage: Stage, agent: Agent, item: Entity, at: Point): void {
  item.state.carriedBy = null;
  agent.state.carrying = agent.state.carrying.filter((id) => id !== item.id);
  if (!item.gone) stage.reshape(item, movedTo(item.shape, [...at]));
  stage.wake(agent);
}
