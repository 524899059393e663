import type { FactResult } from "../../schemas/facts.ts";
import { pathTo } from "../core/problems.ts";
import { unknownName } from "../core/suggest.ts";
import type { CommandHandlers } from "../model/feature.ts";
import { agentIds, findPlaceOn, refuse } from "../model/find.ts";
import type { Stage } from "../model/stage.ts";
import { factDataProblem, forgetFacts, raiseFact } from "./spread.ts";

export function checkKind({ world: { factKinds } }: Stage, kind: string): void {
  if (!factKinds.has(kind)) refuse("kind", unknownName("kind of fact", kind, factKinds.keys()));
}

export const FACT_COMMANDS = {
  fact(stage, { body: { kind, about = null, at, map, to = [], data = {} } }): FactResult {
    checkKind(stage, kind);
    const place = at === undefined ? null : findPlaceOn(stage, { at, map });
    const listeners = [to]
      .flat()
      .map((id, i) => stage.agent(id) ?? refuse(pathTo("to", i), unknownName("agent", id, agentIds(stage))));
    const problem = factDataProblem(data);
    if (problem) refuse("data", problem);
    return { learned: raiseFact(stage, { kind, about, at: place, data }, listeners).map(({ id }) => id) };
  },

  forget(stage, { body: { kind, about } }): undefined {
    checkKind(stage, kind);
    forgetFacts(stage, kind, about);
  },
} satisfies CommandHandlers;
