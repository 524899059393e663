import { asIds, asPlace } from "../expression/convert.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { instant } from "../tree/nodes/instant.ts";
import { offerFromTree } from "./offer.ts";

/** Succeeds if anyone accepts. The offering agent is the source and, unless `at` names a place, the target. */
const offerNode: NodeKind = {
  build(source, site) {
    const kind = site.at("offer").fixedName(source.offer as string);
    site.at("offer").lookUp("interrupt kind", kind, site.compiler.declared.definition.interrupts.kinds);
    const to = site.at("to").expr(source.to ?? "self", asIds);
    const target = site.at("at").expr(source.at ?? site.here, asPlace);
    const data = source.data && site.at("data").values(source.data);
    return instant((ctx) => {
      const offered = {
        kind,
        source: ctx.state.id || undefined,
        target: target.evaluate(ctx),
        data: data?.evaluate(ctx),
      };
      const receivers = to.evaluate(ctx).map((id) => ctx.body(id));
      ctx.steps += receivers.length >> 1;
      return receivers.filter((receiver) => offerFromTree(ctx.stage, receiver, offered)).length > 0;
    });
  },
};

export const INTERRUPT_NODES = { offer: offerNode };
