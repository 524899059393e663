import type { Json, Point } from "../../../schemas/common.ts";
import { show } from "../../core/value.ts";
import { asId } from "../../expression/convert.ts";
import { Mistake } from "../../expression/term.ts";
import { Entity } from "../../model/body.ts";
import { putDown, take } from "../../model/carry.ts";
import type { Turn } from "../../model/turn.ts";
import { isAvailable } from "../candidates.ts";
import { choose } from "../choices.ts";
import type { NodeKind } from "../compile/language.ts";
import { action } from "./action.ts";
import { compileLength, startTimer } from "./length.ts";
import { compileWithin } from "./perform.ts";

type Handling = { id: string; within: number; ticks: number };

function itemOf(turn: Turn, id: string): Entity {
  const item = turn.body(id);
  if (item instanceof Entity && !item.shape.player) return item;
  throw new Mistake(`${show(id)} is an agent or a player, and only things can be carried`);
}

/** Walks to an item and, once it has handled it, carries it. It fails if someone else gets there first. */
const pickUp: NodeKind = {
  build(source, site) {
    const item = site.at("pickUp").destination(source.pickUp as Json, asId);
    const within = compileWithin(source, site);
    const length = compileLength(source, site);
    return action<Handling>("pickUp", source, site, {
      posture: "handling",
      prepare(turn, frame, node, state) {
        const id = choose(turn, frame, node, item);
        return isAvailable(turn, itemOf(turn, id)) ? { id, within: within(turn), ticks: length(turn, state) } : null;
      },
      stands: (turn, { id }) => turn.find(id) !== undefined && isAvailable(turn, itemOf(turn, id)),
      way: { follows: true, goals: (turn, { id }) => [turn.pointOf(id)], within: (detail) => detail.within },
      begin: startTimer,
      perform(turn, { until, detail }) {
        if (!turn.reached(until)) return "running";
        take(turn.stage, turn.agent, itemOf(turn, detail.id));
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
    const length = compileLength(source, site);
    return action<Handling & { goal: Point }>("dropOff", source, site, {
      posture: "handling",
      prepare(turn, frame, node, state) {
        const id = item.evaluate(turn);
        if (!turn.carrying.includes(id)) return null;
        const goal = place ? turn.pointOf(choose(turn, frame, node, place)) : turn.here;
        return { id, goal, within: within(turn), ticks: length(turn, state) };
      },
      stands: (turn, { id }) => turn.carrying.includes(id) && turn.find(id) !== undefined,
      way: { goals: (_, { goal }) => [goal], within: (detail) => detail.within },
      begin: startTimer,
      perform(turn, { until, detail }) {
        if (!turn.reached(until)) return "running";
        putDown(turn.stage, turn.agent, itemOf(turn, detail.id), detail.goal);
        return "success";
      },
    });
  },
};

export const HANDLING_NODES = { pickUp, dropOff };
