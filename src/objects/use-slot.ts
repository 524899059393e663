import type { Json } from "../../schemas/common.ts";
import { action, failToStart } from "../action/action.ts";
import { EPSILON } from "../core/geometry.ts";
import { onMap, type Position } from "../core/position.ts";
import { Mistake } from "../expression/term.ts";
import { claimOn, type Entity } from "../model/body.ts";
import type { Frame } from "../model/frame.ts";
import type { Expr, Logic, Node } from "../model/node.ts";
import type { Plug } from "../model/state.ts";
import type { TickContext } from "../model/tick-context.ts";
import { type Arrival, arrivalAt, isParted } from "../movement/arrival.ts";
import { distanceBetween, isReachable } from "../movement/reach.ts";
import { face } from "../movement/walk.ts";
import { entitiesCalled, type IdOrTag } from "../tree/candidates.ts";
import { keepChoice } from "../tree/choices.ts";
import { nodeOf } from "../tree/compile/build.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { stop, tick } from "../tree/interpreter.ts";
import { socket } from "../tree/nodes/sockets.ts";
import { plugIn, USING, unplug } from "../tree/sockets.ts";
import { chosenAgain } from "./choose.ts";

type Slot = { id: string; slot: number };
/** `plugged` is the key of the `do` that it put in the socket. */
export type Use = Slot & { claim: string; there: boolean; plugged?: string; arrival?: Arrival };

const USE = "#use";

export const slotClaim = (entity: Entity, slot: number): string => claimOn(entity, `slot${slot}`);

export const isUsingSlot = (claims: readonly string[]): boolean => claims.some((claim) => claim.includes(":slot"));

const isFree = (ctx: TickContext, entity: Entity, slot: number) => ctx.holdersOf(slotClaim(entity, slot)).length === 0;

function placeOf(ctx: TickContext, entity: Entity, slot: number): Position {
  const shape = ctx.stage.shapeOf(entity);
  return onMap(shape.slots?.[slot]?.at ?? shape.at, shape.map);
}

function nearestFree(ctx: TickContext, name: IdOrTag, test: (place: Position) => boolean) {
  const { here } = ctx;
  let best: { entity: Entity; slot: number; away: number } | undefined;
  for (const entity of entitiesCalled(ctx, name)) {
    for (const slot of entity.logic.slots.keys()) {
      const place = placeOf(ctx, entity, slot);
      const away = distanceBetween(ctx, here, place);
      if (best && away >= best.away - EPSILON) continue;
      if (isFree(ctx, entity, slot) && test(place)) best = { entity, slot, away };
    }
  }
  return best;
}

function freeSlot(ctx: TickContext, name: Expr<IdOrTag>, earlier: Slot | null | undefined): Slot | null {
  const kept = chosenAgain(ctx, earlier?.id, name);
  if (earlier && kept?.logic.slots[earlier.slot]) {
    if (isFree(ctx, kept, earlier.slot) && isReachable(ctx, placeOf(ctx, kept, earlier.slot))) return earlier;
  }
  const wanted = name.evaluate(ctx);
  const best = nearestFree(ctx, wanted, (place) => isReachable(ctx, place)) ?? nearestFree(ctx, wanted, () => true);
  return best ? { id: best.entity.id, slot: best.slot } : null;
}

function claimSlot(ctx: TickContext, frame: Frame, node: Node, name: Expr<IdOrTag>): Use | null {
  if (isUsingSlot(ctx.state.claims)) throw new Mistake("an agent uses one slot at a time");
  const chosen = keepChoice<Slot | null>(ctx, frame, node.id, (earlier) => freeSlot(ctx, name, earlier));
  if (!chosen) return failToStart(ctx, node, "there was nothing free for `useSlot`");
  const entity = ctx.stage.entities.get(chosen.id) as Entity;
  const claim = slotClaim(entity, chosen.slot);
  ctx.claim(claim, entity);
  return { ...chosen, claim, there: false };
}

/** The smart object, unless the slot has been lost. */
function objectOf(ctx: TickContext, { id, slot, claim }: Use): Entity | undefined {
  const [entity] = ctx.find(id) ? entitiesCalled(ctx, id) : [];
  return entity?.logic.slots[slot] && slotClaim(entity, slot) === claim ? entity : undefined;
}

function hasLostPlace(ctx: TickContext, entity: Entity, { slot, arrival }: Use): boolean {
  return entity.state.carriedBy === null && isParted(ctx, arrival, placeOf(ctx, entity, slot));
}

/** Tells the walk to the slot where to go. */
function enter(ctx: TickContext, use: Use): void {
  if (!use.there) ctx.scope = { ...ctx.scope, locals: { ...ctx.scope.locals, [USE]: use } };
}

/** Claims the nearest free slot, walks there, and runs the slot's `do` through the socket `using`. */
export const useSlot: NodeKind = {
  build(source, site): Logic<Use> {
    const name = site.at("useSlot").idOrTag(source.useSlot as Json);
    const walkSource = { speed: source.speed, play: source.play };
    const approach = action<Use>("goTo", walkSource, site, {
      posture: "walking",
      prepare: (ctx) => ctx.scope.locals[USE] as Use,
      walk: {
        follows: true,
        isExact: () => true,
        goals: (ctx, use) => [placeOf(ctx, objectOf(ctx, use) as Entity, use.slot)],
      },
      perform: () => "success",
    });
    const walk = nodeOf("goTo", approach, site, walkSource);
    const using = nodeOf("socket", socket(USING), site);
    return {
      children: [walk, using],
      start: (ctx, node, frame) => ctx.attempt(node.path, () => claimSlot(ctx, frame, node, name)) ?? null,
      enter,
      run(ctx, frame) {
        const use = frame.state;
        const entity = objectOf(ctx, use);
        if (!entity) return "failure";
        if (use.there && hasLostPlace(ctx, entity, use)) {
          const status = stop(ctx, frame, using, 1);
          if (status !== "cancelled") return status;
          use.there = false;
          enter(ctx, use);
        }
        if (!use.there) {
          const status = tick(ctx, frame, walk, 0);
          if (status !== "success") return status;
          const facing = entity.shape.slots?.[use.slot]?.facing;
          if (facing !== undefined) face(ctx.stage, ctx.agent, facing);
          use.there = true;
        }
        const plug = entity.logic.slots[use.slot] as Plug;
        if (plug.key !== use.plugged) plugIn(ctx.stage, ctx.agent, USING, plug);
        use.plugged = plug.key;
        const status = tick(ctx, frame, using, 1);
        // Recorded after `do` has run, so that its own moving of the object does not count.
        use.arrival = arrivalAt(ctx, placeOf(ctx, entity, use.slot));
        return status;
      },
      end({ stage, agent }, use) {
        if (use.plugged !== undefined) unplug(stage, agent, USING);
        stage.release(agent, use.claim, use.id);
      },
    };
  },
};
