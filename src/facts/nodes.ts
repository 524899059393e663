import type { Json } from "../../schemas/common.ts";
import { asId, asList, asPlace } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import { Agent } from "../model/body.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import type { Site } from "../tree/compile/site.ts";
import { instant } from "../tree/nodes/instant.ts";
import { asSubject } from "./functions.ts";
import { factDataProblem, forgetFacts, raiseFact, tell } from "./spread.ts";

const asIds = (value: Json): string[] => (typeof value === "string" ? [value] : asList(value ?? []).map(asId));

/** The agents among some ids. Players, and agents who have left, learn nothing. */
function agentsAmong(ctx: TickContext, ids: readonly string[]): Agent[] {
  ctx.steps += ids.length;
  return ids.map((id) => ctx.stage.bodies.get(id)).filter((body) => body instanceof Agent);
}

function kindAt(site: Site, written: string): string {
  const kind = site.fixedName(written);
  site.lookUp("kind of fact", kind, site.compiler.declared.definition.facts);
  return kind;
}

/** Makes a fact. With neither `at` nor `to`, it happens where the agent stands, and the agent learns it too. */
const fact: NodeKind = {
  build(source, site) {
    const kind = kindAt(site.at("fact"), source.fact as string);
    const isHere = source.at === undefined && source.to === undefined;
    const { at, to } = isHere ? { at: "self", to: "self" } : source;
    const about = site.at("about").expr(source.about ?? null, asSubject);
    const place = at === undefined ? null : site.at("at").expr(at, asPlace);
    const listeners = site.at("to").expr(to ?? null, asIds);
    const values = site.at("data").values(source.data);
    return instant((ctx) => {
      const data = values.evaluate(ctx);
      const problem = factDataProblem(data);
      if (problem) throw new Mistake(problem);
      const happened = { kind, about: about.evaluate(ctx), at: place && ctx.pointOf(place.evaluate(ctx)), data };
      if (place) ctx.steps += ctx.stage.roster.size >> 3;
      raiseFact(ctx.stage, happened, agentsAmong(ctx, listeners.evaluate(ctx)));
    });
  },
};

/** Passes on the agent's facts to one agent or a list of them, however far away they are. */
const tellNode: NodeKind = {
  build(source, site) {
    const listeners = site.at("tell").expr(source.tell as Json, asIds);
    return instant((ctx) => {
      for (const listener of agentsAmong(ctx, listeners.evaluate(ctx))) tell(ctx.stage, ctx.agent, listener);
    });
  },
};

/** Withdraws from the whole scene the facts of a kind about someone or, with no `about`, about anyone. */
const forget: NodeKind = {
  build(source, site) {
    const kind = kindAt(site.at("forget"), source.forget as string);
    const about = source.about === undefined ? undefined : site.at("about").expr(source.about, asSubject);
    return instant((ctx) => forgetFacts(ctx.stage, kind, about?.evaluate(ctx)));
  },
};

export const FACT_NODES = { fact, tell: tellNode, forget };
