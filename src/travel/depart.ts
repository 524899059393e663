import type { Place } from "../../schemas/common.ts";
import type { Departure, Traveller } from "../../schemas/travel.ts";
import { NEVER } from "../core/clock.ts";
import { LIMITS } from "../core/limits.ts";
import type { Agent } from "../model/body.ts";
import { raiseSignal } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import { TickContext } from "../model/tick-context.ts";
import { carriedItems } from "../objects/carry.ts";
import { unpause } from "../pause/pause.ts";
import { savedAgent, savedEntity } from "../population/saved.ts";
import { stopAllActivity } from "../population/stop.ts";
import type { DeparturesState, TravellerState } from "./state.ts";

/** Seconds for which a `travel` node fails after a refusal, so that a loop does not ask on every tick. */
const RETRY_AFTER_REFUSAL = 60;

export function travellerOf(stage: Stage, agent: Agent): Traveller {
  const carried = carriedItems(stage, agent).map((item) => savedEntity(stage, item));
  const traveller = { version: 1, agent: savedAgent(stage, agent), carried } as Traveller;
  for (const { travel } of stage.world.features.agentParts) travel?.write(traveller, agent, stage);
  return traveller;
}

/** Ends all that an agent is doing, copies it for its destination, and freezes it until the destination answers. */
export function depart(stage: Stage, agent: Agent, to: string, at: Place | null): Departure | undefined {
  const scene: DeparturesState = stage.state;
  if (agent.gone || agent.isFrozen) return undefined;
  if (agent.state.pause?.until !== NEVER) unpause(new TickContext(stage, agent));
  stopAllActivity(stage, agent);
  if (agent.gone) return undefined;
  const id = `${stage.state.orderPrefix}journey${++scene.departuresMade}`;
  const origins = [agent, ...carriedItems(stage, agent)].flatMap(({ state }) => state.origin ?? []);
  const departure = { id, agent: agent.id, to, at, traveller: travellerOf(stage, agent), origins };
  scene.departures = [...scene.departures, departure];
  freeze(stage, agent, id);
  new TickContext(stage, agent).emit({ type: "travel.started", to });
  return departure;
}

export function freeze(stage: Stage, agent: Agent, departure: string): void {
  const state: TravellerState = agent.state;
  state.departure = departure;
  const ctx = new TickContext(stage, agent);
  for (const { frozen } of stage.world.features.agentParts) frozen?.freeze?.(ctx);
  stage.changed(agent);
}

/** Records that bodies have come to the scene, or with `hasLeft` that they have left it. */
export function noteTravelled(scene: DeparturesState, { agent, carried }: Traveller, hasLeft: boolean): void {
  const ids = [agent.id, ...carried.map(({ id }) => id)];
  const others = scene.departed.filter((id) => !ids.includes(id));
  scene.departed = hasLeft ? [...others, ...ids].slice(-LIMITS.departed) : others;
}

/** With no `refusal`, the destination has the agent, which is removed from here with what it carries. */
export function settleDeparture(stage: Stage, departure: Departure, refusal: string | undefined): void {
  const scene: DeparturesState = stage.state;
  scene.departures = scene.departures.filter((each) => each !== departure);
  if (refusal === undefined) noteTravelled(scene, departure.traveller, true);
  const agent = stage.agent(departure.agent);
  // A live update may have replaced the agent meanwhile.
  if (agent?.state.departure !== departure.id) return;
  if (refusal === undefined) for (const body of [...carriedItems(stage, agent), agent]) stage.remove(body);
  else turnBack(new TickContext(stage, agent), departure, refusal);
}

function turnBack(ctx: TickContext, { to, traveller }: Departure, message: string): void {
  const { stage, agent, world } = ctx;
  const state: TravellerState = agent.state;
  state.departure = null;
  state.turnedAway = { by: to, until: ctx.tick + world.clock.ticksIn(RETRY_AFTER_REFUSAL) };
  stage.changed(agent);
  ctx.emit({ type: "travel.refused", to, message });
  for (const { frozen } of world.features.agentParts) frozen?.thaw(ctx, traveller);
  raiseSignal(stage, agent, "travelRefused", { to, message });
}
