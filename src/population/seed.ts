import type { Agent as AgentDefinition } from "../../schemas/agent.ts";
import { pathTo } from "../core/problems.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { NOTHING, own } from "../core/value.ts";
import { checkValues } from "../model/blackboard.ts";
import { mapProblem } from "../model/maps.ts";
import type { Params } from "../model/state.ts";
import type { AgentSeed, Checker } from "../model/world.ts";
import { checkSockets } from "../tree/sockets.ts";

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

/** Checks an agent's definition, and gives the part of its seed that all of a `count` share. */
export function checkAgent(
  checker: Checker,
  {
    archetype,
    map,
    facing,
    blackboard,
    needs,
    sockets,
    job,
    schedule,
    speed,
    tags,
    faction,
  }: Omit<AgentDefinition, "id" | "at">,
  params: Params,
  at: string,
): Omit<AgentSeed, "id" | "index" | "at"> {
  const { definition, problems } = checker;
  if (!own(definition.archetypes, archetype)) {
    problems.error(pathTo(at, "archetype"), unknownName("archetype", archetype, Object.keys(definition.archetypes)));
  }
  const problem = mapProblem(definition, map);
  if (problem) problems.error(pathTo(at, "map"), problem);
  checkValues(blackboard, pathTo(at, "blackboard"), problems, definition.blackboard);
  checkNeeds(checker, archetype, needs, pathTo(at, "needs"));
  for (const [what, name, section] of [
    ["job", job, definition.jobs],
    ["schedule", schedule, definition.schedules],
  ] as const) {
    if (name && !Object.hasOwn(section, name))
      problems.error(pathTo(at, what), unknownName(what, name, Object.keys(section)));
  }
  const settings = Object.entries({ job, schedule, speed, tags, faction }).filter(([, value]) => value !== undefined);
  return {
    own: settings.length > 0 ? Object.fromEntries(settings) : NOTHING,
    archetype,
    facing,
    blackboard,
    needs,
    sockets: checkSockets(checker, sockets, params, pathTo(at, "sockets")),
  };
}
