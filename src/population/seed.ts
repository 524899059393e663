import type { Agent as AgentDefinition } from "../../schemas/agent.ts";
import type { JsonObject } from "../../schemas/common.ts";
import type { Node as NodeSource } from "../../schemas/node.ts";
import { LIMITS } from "../core/limits.ts";
import { type Problems, pathTo } from "../core/problems.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { mapValues, oversize, own } from "../core/value.ts";
import type { Params, Plug } from "../model/state.ts";
import type { AgentSeed, Checker } from "../model/world.ts";

/** Checks that values are within the limits and, given the keys that are `declared`, that each is one of them. */
export function checkValues(
  values: JsonObject,
  at: string,
  problems: Problems,
  declared?: JsonObject,
  what = "blackboard key",
): void {
  for (const [key, value] of Object.entries(values)) {
    const isUnknown = declared && !Object.hasOwn(declared, key);
    const problem = isUnknown ? unknownName(what, key, Object.keys(declared)) : oversize(value);
    if (problem) problems.error(pathTo(at, key), problem);
  }
}

export function checkNeeds(
  { definition, problems }: Pick<Checker, "definition" | "problems">,
  archetype: string,
  levels: object,
  at: string,
): void {
  const needs = own(definition.archetypes, archetype)?.needs;
  for (const name of Object.keys(levels)) {
    if (needs?.includes(name) !== false) continue;
    problems.error(pathTo(at, name), unknownName(`need of ${quote(archetype)} called`, name, needs));
  }
}

export function checkSockets(
  checker: Checker,
  sockets: Record<string, NodeSource>,
  params: Params,
  at: string,
): Record<string, Plug> {
  if (Object.keys(sockets).length > LIMITS.sockets / 2) {
    checker.problems.error(
      at,
      `at most ${LIMITS.sockets / 2} sockets may be filled from the start; plug the rest in later`,
    );
  }
  return mapValues(sockets, (node, name) => checker.plug(node, params, pathTo(at, name)));
}

/** All of a seed but what tells one agent from its copies. */
export function checkAgent(
  checker: Checker,
  { archetype, facing, blackboard, needs, sockets }: Omit<AgentDefinition, "id" | "at">,
  params: Params,
  at: string,
): Omit<AgentSeed, "id" | "index" | "at"> {
  const { definition, problems } = checker;
  if (!own(definition.archetypes, archetype)) {
    problems.error(pathTo(at, "archetype"), unknownName("archetype", archetype, Object.keys(definition.archetypes)));
  }
  checkValues(blackboard, pathTo(at, "blackboard"), problems, definition.blackboard);
  checkNeeds(checker, archetype, needs, pathTo(at, "needs"));
  return {
    archetype,
    facing,
    blackboard,
    needs,
    sockets: checkSockets(checker, sockets, params, pathTo(at, "sockets")),
  };
}
