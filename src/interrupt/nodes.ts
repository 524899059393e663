import type { Json } from "../../schemas/common.ts";
import { show } from "../core/value.ts";
import { asPlace } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import { action } from "../tree/actions/action.ts";
import { choose } from "../tree/choices.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { instant } from "../tree/nodes/instant.ts";
import { offer } from "./offer.ts";
import { customerAt, joinQueue, leaveQueue, type Queueing } from "./queue.ts";

/** Succeeds if it is accepted. The agent that offers is the source and, unless `at` names a place, the target. */
const offerNode: NodeKind = {
  build(source, site) {
    const kind = site.at("offer").fixedName(source.offer as string);
    site.at("offer").lookUp("interrupt kind", kind, site.compiler.declared.definition.interrupts.kinds);
    const to = site.at("to").id(source.to ?? "self");
    const target = site.at("at").expr(source.at ?? "self", asPlace);
    const data = source.data && site.at("data").values(source.data);
    return instant((turn) => {
      const offered = { kind, source: turn.state.id, target: target.evaluate(turn), data: data?.evaluate(turn) };
      return offer(turn.stage, turn.body(to.evaluate(turn)), offered).accepted;
    });
  },
};

const waitForService: NodeKind = {
  build(source, site) {
    const place = site.at("waitForService").id(source.waitForService as Json);
    const data = site.at("data").values(source.data);
    return action<Queueing>("waitForService", source, site, {
      posture: "waiting",
      prepare(turn, frame, node) {
        const id = choose(turn, frame, node, place);
        const point = turn.stage.entities.get(id);
        if (!point?.shape.servicePoint) throw new Mistake(`there is no service point ${show(id)} in the scene`);
        return joinQueue(turn.stage, point, turn.state.id, data.evaluate(turn)) ? { point: id, served: false } : null;
      },
      perform(turn, { detail }) {
        if (detail.served) return "success";
        turn.watch(detail.point);
        const point = turn.stage.entities.get(detail.point);
        return point && customerAt(point, turn.state.id) ? "running" : "failure";
      },
      release({ stage, state }, { detail }) {
        const point = stage.entities.get(detail.point);
        if (point) leaveQueue(stage, point, state.id);
      },
    });
  },
};

export const INTERRUPT_NODES = { offer: offerNode, waitForService };
