import { samePoint } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { MovementState } from "./state.ts";
import { teleport } from "./walk.ts";
/** What held when an agent got to a place that it has to stay at, such as a seat. */
export type Arrival = { place: Position; relocations: number };

export const arrivalAt = ({ state }: TickContext, place: Position): Arrival => ({
  place,
  relocations: state.relocations,
});

/** Whether the agent or its `place` has been moved since it arrived. The agent's own walks do not count. */
export const isParted = ({ state }: TickContext, arrival: Arrival | undefined, place: Position): boolean =>
  arrival !== undefined && (arrival.relocations !== state.relocations || !samePoint(arrival.place, place));

/** A `teleport` by the game or by a node, which the agent's running actions did not ask for. */
export function relocate(stage: Stage, agent: Agent, at: Position): void {
  const state: MovementState = agent.state;
  if (!samePoint(at, stage.positionOf(agent))) state.relocations++;
  teleport(stage, agent, at);
}
