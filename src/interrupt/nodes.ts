import { asPlace } from "../expression/convert.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { instant } from "../tree/nodes/instant.ts";
import { offer } from "./offer.ts";

/** Succeeds if the offer is accepted. The offering agent is the source and, unless `at` names a place, the target. */
const offerNode: NodeKind = {
  build(source, site) {
    const kind = site.at("offer").fixedName(source.offer as string);
    site.at("offer").lookUp("interrupt kind", kind, site.compiler.declared.definition.interrupts.kinds);
    const to = site.at("to").id(source.to ?? "self");
    const target = site.at("at").expr(source.at ?? "self", asPlace);
    const data = source.data && site.at("data").values(source.data);
    return instant((ctx) => {
      const offered = { kind, source: ctx.state.id, target: target.evaluate(ctx), data: data?.evaluate(ctx) };
      return offer(ctx.stage, ctx.body(to.evaluate(ctx)), offered).accepted;
    });
  },
};

export const INTERRUPT_NODES = { offer: offerNode };
