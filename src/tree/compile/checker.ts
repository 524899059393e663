import type { Params } from "../../model/state.ts";
import type { Checker } from "../../model/world.ts";
import { buildPlug } from "./build.ts";
import type { Site } from "./site.ts";

/** Checks agents and entities within the budgets and the scope of a site. */
export function checkerAt(outer: Site): Checker {
  const site = (params: Params, at: string) => outer.with({ params, locals: [], inRule: false }, at);
  return {
    definition: outer.compiler.declared.definition,
    maps: outer.compiler.declared.maps,
    problems: outer.compiler.problems,
    plug: (node, params, at) => buildPlug(node, site(params, at)),
    condition: (source, params, at) => site(params, at).condition(source),
  };
}
