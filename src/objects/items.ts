import type { Json } from "../../schemas/common.ts";
import { action } from "../action/action.ts";
import { compileDuration, startTimer } from "../action/duration.ts";
import { compileWithin } from "../action/perform.ts";
import type { Position } from "../core/position.ts";
import { show } from "../core/value.ts";
import { asId } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import { Entity } from "../model/body.ts";
import type { TickContext } from "../model/tick-context.ts";
import { isAvailable } from "../tree/candidates.ts";
import { choose } from "../tree/choices.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { putDown, take } from "./carry.ts";

type Handling = { id: string; within: number; ticks: number };

function itemOf(ctx: TickContext, id: string): Entity {
  const item = ctx.body(id);
  if (item instanceof Entity && !item.shape.player) return item;
  throw new Mistake(`${show(id)} is an agent or a player, and only things can be carried`);
}

/** Walks to an item and, once it has handled it, carries it. It fails if someone else gets there first. */
const pickUp: NodeKind = {
  build(source, site) {
    const item = site.at("pickUp").destination(source.pickUp as Json, asId);
    const within = compileWithin(source, site);
    const length = compileDuration(source, site);
    return action<Handling>("pickUp", source, site, {
      posture: "handling",
      prepare(ctx, frame, node, state) {
        const id = choose(ctx, frame, node, item);
        return isAvailable(ctx, itemOf(ctx, id)) ? { id, within: within(ctx), ticks: length(ctx, state) } : null;
      },
      isStillValid: (ctx, { id }) => ctx.find(id) !== undefined && isAvailable(ctx, itemOf(ctx, id)),
      walk: { follows: true, goals: (ctx, { id }) => [ctx.pointOf(id)], within: (detail) => detail.within },
      begin: startTimer,
      isTiedToPlace: () => true,
      perform(ctx, { until, detail }) {
        if (!ctx.reached(until)) return "running";
        take(ctx.stage, ctx.agent, itemOf(ctx, detail.id));
        return "success";
      },
    });
  },
};

/** Walks to `at`, if it is given, and leaves a carried item there. */
const dropOff: NodeKind = {
  build(source, site) {
    const item = site.at("dropOff").id(source.dropOff as Json);
    const place = source.at === undefined ? null : site.at("at").destination(source.at);
    const within = compileWithin(source, site);
    const length = compileDuration(source, site);
    return action<Handling & { goal: Position }>("dropOff", source, site, {
      posture: "handling",
      prepare(ctx, frame, node, state) {
        const id = item.evaluate(ctx);
        if (!ctx.carrying.includes(id)) return null;
        const goal = place ? ctx.pointOf(choose(ctx, frame, node, place)) : ctx.here;
        return { id, goal, within: within(ctx), ticks: length(ctx, state) };
      },
      isStillValid: (ctx, { id }) => ctx.carrying.includes(id) && ctx.find(id) !== undefined,
      walk: { goals: (_, { goal }) => [goal], within: (detail) => detail.within },
      begin: startTimer,
      isTiedToPlace: () => true,
      perform(ctx, { until, detail }) {
        if (!ctx.reached(until)) return "running";
        putDown(ctx.stage, ctx.agent, itemOf(ctx, detail.id), detail.goal);
        return "success";
      },
    });
  },
};

export const ITEM_NODES = { pickUp, dropOff };
