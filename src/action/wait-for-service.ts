import type { Json } from "../../schemas/common.ts";
import { EPSILON, samePoint } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import { show } from "../core/value.ts";
import { Mistake } from "../expression/term.ts";
import { lineClaim, placeInLine } from "../interrupt/line.ts";
import { customerAt, joinQueue, leaveQueue, type Queueing, queueProblem } from "../interrupt/queue.ts";
import { distanceOutside, type Entity } from "../model/body.ts";
import type { Action } from "../model/frame.ts";
import type { TickContext } from "../model/tick-context.ts";
import { Occupancy, radiusOf } from "../movement/occupancy.ts";
import { canBeMoved } from "../movement/personal-space.ts";
import { faceTowards } from "../movement/walk.ts";
import { choose } from "../tree/choices.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { action, failToStart } from "./action.ts";
import { abandonWalk, announceArrival, continueWalk, setOffAgain, type WalkSpec } from "./walking.ts";

interface Waiting extends Queueing {
  claim?: string;
  /** Where the customer last set off for, if it stands in line. */
  place?: Position;
  /** The customer's `relocations` when the action last ran. */
  relocations?: number;
}

const TO_PLACE_IN_LINE: WalkSpec<Waiting> = {
  follows: true,
  goals: (_, { place }) => [place as Position],
  isExact: ({ stage, agent }, { place }) =>
    stage
      .system(Occupancy)
      .overlapping(agent, place as Position)
      .every(canBeMoved),
};

/** Walks to the customer's place, and moves up with the line. A customer who cannot get there waits where it is. */
function standInLine(ctx: TickContext, state: Action<Waiting>, point: Entity): void {
  const { detail } = state;
  const place = placeInLine(ctx, point);
  const isNew = place !== undefined && !(detail.place && samePoint(detail.place, place.at));
  if (isNew) detail.place = place.at;
  if (isNew && !state.walking) setOffAgain(ctx, state, TO_PLACE_IN_LINE);
  const status = state.walking ? continueWalk(ctx, state, TO_PLACE_IN_LINE) : "running";
  if (status === "running") return;
  if (status === "failure") abandonWalk(ctx);
  announceArrival(ctx, state);
  if (place) faceTowards(ctx.stage, ctx.agent, place.ahead);
}

/** Whether the customer has just been put somewhere out of the point's reach. */
function isTakenAway({ stage, agent, state }: TickContext, detail: Waiting, point: Entity): boolean {
  const wasMoved = (detail.relocations ?? state.relocations) !== state.relocations;
  detail.relocations = state.relocations;
  if (!wasMoved) return false;
  const shape = stage.shapeOf(point);
  return distanceOutside(shape, stage.positionOf(agent), shape.servicePoint?.radius) > EPSILON;
}

/** Joins a service point's queue, and succeeds once served. */
export const waitForService: NodeKind = {
  build(source, site) {
    const place = site.at("waitForService").id(source.waitForService as Json);
    const data = site.at("data").values(source.data);
    return action<Waiting>("waitForService", source, site, {
      posture: "waiting",
      prepare(ctx, frame, node) {
        const id = choose(ctx, frame, node, place);
        const point = ctx.stage.entities.get(id);
        if (!point?.shape.servicePoint) throw new Mistake(`there is no service point ${show(id)} in the scene`);
        if (!joinQueue(ctx.stage, point, ctx.state.id, data.evaluate(ctx)))
          return failToStart(ctx, node, queueProblem(point) as string);
        if (radiusOf(ctx.agent) === 0) return { point: id, served: false };
        ctx.claim(lineClaim(point), point);
        return { point: id, served: false, claim: lineClaim(point) };
      },
      perform(ctx, state) {
        const { detail } = state;
        if (detail.served) return "success";
        const point = ctx.entity(detail.point);
        if (!point || !customerAt(point, ctx.state.id) || isTakenAway(ctx, detail, point)) return "failure";
        if (detail.claim) standInLine(ctx, state, point);
        return "running";
      },
      release(ctx, { detail }) {
        const { stage, state } = ctx;
        if (detail.claim) ctx.release(detail.claim, detail.point);
        const point = stage.entities.get(detail.point);
        if (point) leaveQueue(stage, point, state.id);
      },
    });
  },
};
