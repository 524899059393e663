import type { Json } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import { asPlace } from "../expression/convert.ts";
import type { Logic } from "../model/node.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { NO_CHILDREN } from "../tree/nodes/instant.ts";
import { depart } from "./depart.ts";
/**
 * Runs until the agent is frozen for its journey, later in this tick. It fails if the destination has lately refused
 * the agent.
 */
export const travel: NodeKind = {
  build(source, site): Logic {
    const to = site.at("travel").exprOrText(source.travel as Json);
    if (source.travel === "") site.at("travel").error("give the id of the scene to travel to");
    // An id that only the destination has cannot be looked up here.
    const at =
      typeof source.at === "string"
        ? site.at("at").exprOrText(source.at, asPlace)
        : site.at("at").expr(source.at ?? null, (value) => (value === null ? null : asPlace(value)));
    return {
      children: NO_CHILDREN,
      lasts: true,
      start(ctx) {
        const [scene, place] = [ctx.evaluate(to), ctx.evaluate(at)];
        const { turnedAway } = ctx.state;
        if (scene === undefined || place === undefined) return null;
        if (turnedAway?.by === scene && !ctx.reachedInScene(turnedAway.until)) return null;
        const { stage, agent } = ctx;
        stage.defer(() => depart(stage, agent, scene.slice(0, LIMITS.nameLength), place));
        return 0;
      },
      run: () => "running",
    };
  },
};
