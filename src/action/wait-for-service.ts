import type { Json } from "../../schemas/common.ts";
import { show } from "../core/value.ts";
import { Mistake } from "../expression/term.ts";
import { customerAt, joinQueue, leaveQueue, type Queueing } from "../interrupt/queue.ts";
import { choose } from "../tree/choices.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { action } from "./action.ts";
/** Joins a service point's queue, and succeeds once served. */
export const waitForService: NodeKind = {
  build(source, site) {
    const place = site.at("waitForService").id(source.waitForService as Json);
    const data = site.at("data").values(source.data);
    return action<Queueing>("waitForService", source, site, {
      posture: "waiting",
      prepare(ctx, frame, node) {
        const id = choose(ctx, frame, node, place);
        const point = ctx.stage.entities.get(id);
        if (!point?.shape.servicePoint) throw new Mistake(`there is no service point ${show(id)} in the scene`);
        return joinQueue(ctx.stage, point, ctx.state.id, data.evaluate(ctx)) ? { point: id, served: false } : null;
      },
      perform(ctx, { detail }) {
        if (detail.served) return "success";
        const point = ctx.entity(detail.point);
        return point && customerAt(point, ctx.state.id) ? "running" : "failure";
      },
      release({ stage, state }, { detail }) {
        const point = stage.entities.get(detail.point);
        if (point) leaveQueue(stage, point, state.id);
      },
    });
  },
};
