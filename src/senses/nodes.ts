import type { Json } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import { asPlace } from "../expression/convert.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { instant } from "../tree/nodes/instant.ts";

/** Makes a noise with the agent as its source. Noises past the limit for one pass of the senses are dropped. */
const noise: NodeKind = {
  build(source, site) {
    const loudness = site.at("noise").amount(source.noise as Json);
    const place = site.at("at").expr(source.at ?? site.here, asPlace);
    return instant((ctx) => {
      const { noises } = ctx.stage.state;
      const made = {
        at: ctx.pointOf(place.evaluate(ctx)),
        loudness: loudness.evaluate(ctx),
        source: ctx.state.id || null,
      };
      if (noises.length < LIMITS.inbox) noises.push(made);
    });
  },
};

export const SENSE_NODES = { noise };
