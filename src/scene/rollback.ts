import type { Travellers } from "../../schemas/travel.ts";
import type { OrderView } from "../../schemas/views.ts";
import { placesTaken } from "../interrupt/cap.ts";
import { cancelInterrupt } from "../interrupt/end.ts";
import { EventLog } from "../model/event-log.ts";
import type { Stage } from "../model/stage.ts";
import type { SceneState } from "../model/state.ts";
import type { World } from "../model/world.ts";
import type { Archive } from "../relations/archive.ts";
import { keepTravellers } from "../travel/rollback.ts";
import { readCheckpoint } from "./checkpoint.ts";
import { stageFromCheckpoint } from "./stages.ts";

/**
 * A stage made from an earlier checkpoint of the same scene. What has left the scene since is not taken back: the numbers
 * of events and orders go on, leases stand, and travellers stay where they are. If it throws, nothing has changed.
 */
export function stageFromPast(
  old: Stage,
  world: World,
  checkpoint: string,
  archive: Archive,
): { stage: Stage; travellers: Travellers } {
  const past = readCheckpoint(world, checkpoint);
  const kept = world.features.sceneParts.flatMap(({ keptInRollback }) => keptInRollback ?? []) as (keyof SceneState)[];
  for (const field of kept) Object.assign(past.scene, { [field]: old.state[field] });
  // Moving the travellers emits events, which the game has had already.
  const unheard = new EventLog();
  const stage = stageFromCheckpoint(world, past, unheard, old.log);
  const travellers = keepTravellers(old, stage, archive);
  stage.events = old.events;
  stage.work.steps += old.work.total;
  announce(stage, "order.cancelled", ordersOnlyIn(old, stage));
  announce(stage, "order.issued", ordersOnlyIn(stage, old));
  makeRoomForLeases(stage);
  return { stage, travellers };
}

/** Places under the cap that were in use here then may have been lent since. */
function makeRoomForLeases(stage: Stage): void {
  const { settings, leases } = stage.state;
  const excess = Math.min(leases.count, placesTaken(stage) - (settings.maxConcurrent || Infinity));
  const interrupted = stage.roster.agents.filter(({ state }) => state.interrupt);
  for (const agent of interrupted.slice(0, Math.max(0, excess))) cancelInterrupt(stage, agent);
  stage.settle();
}

const ordersOnlyIn = (stage: Stage, other: Stage): OrderView[] =>
  Object.values(stage.state.orders).filter(({ id }) => !other.state.orders[id]);

/** An order that is open again keeps its id, so that a game which has already performed it can tell. */
function announce({ events, t }: Stage, type: "order.issued" | "order.cancelled", orders: OrderView[]): void {
  for (const { id, agent, name, with: args } of orders)
    events.add({ seq: events.seq + 1, t, agent, type, order: id, name, with: args });
}
