import type { Json } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import { asPlace } from "../expression/convert.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { instant } from "../tree/nodes/instant.ts";

/** Makes a noise with the agent as its source. One too many for the next pass of the senses is drowned out. */
const noise: NodeKind = {
  build(source, site) {
    const loudness = site.at("noise").amount(source.noise as Json);
    const place = site.at("at").expr(source.at ?? "self", asPlace);
    return instant((turn) => {
      const { noises } = turn.stage.state;
      const made = { at: turn.pointOf(place.evaluate(turn)), loudness: loudness.evaluate(turn), source: turn.state.id };
      if (noises.length < LIMITS.inbox) noises.push(made);
    });
  },
};

export const SENSE_NODES = { noise };
