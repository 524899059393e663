import { checkBlackboard } from "../../blackboard/patch.ts";
import { mapOf, toPoint } from "../../core/position.ts";
import { Problems } from "../../core/problems.ts";
import { NOTHING, own } from "../../core/value.ts";
import type { Agent } from "../../model/body.ts";
import type { CommandHandlers } from "../../model/feature.ts";
import { agentView } from "../../model/features.ts";
import { checkRoom, checkSameId, findAgent, findStandingPlace } from "../../model/find.ts";
import type { Plug } from "../../model/state.ts";
import { sizeOfValues } from "../../model/stored-size.ts";
import { TickContext } from "../../model/tick-context.ts";
import { relocate } from "../../movement/arrival.ts";
import { face } from "../../movement/walk.ts";
import { pause, unpause } from "../../pause/pause.ts";
import { checkAgent, checkNeeds } from "../../population/seed.ts";
import { checkNewcomer, spawnAgent } from "../../population/spawn.ts";
import { checkRelations } from "../../relations/commands.ts";
import { USING } from "../../tree/sockets.ts";

/** The plugs in the listed sockets, but for those that came with the old archetype or that a running node put there. */
function plugsOf(old: Agent | undefined, listed: readonly string[]): Record<string, Plug> {
  const isKept = ([name, { key }]: [string, Plug]) =>
    listed.includes(name) && name !== USING && own(old?.archetype.sockets ?? {}, name)?.key !== key;
  return Object.fromEntries(Object.entries(old?.state.sockets ?? {}).filter(isKept));
}

export const AGENT_COMMANDS = {
  /** An agent that already has the id is removed first. */
  putAgent(stage, { agent: id, body }) {
    checkSameId(body.id, id);
    const problems = new Problems();
    const { compiler } = stage.world;
    const old = stage.agent(id);
    const [sockets, kept] = Array.isArray(body.sockets) ? [{}, plugsOf(old, body.sockets)] : [body.sockets, {}];
    const params = compiler.paramsFor(sockets, (name) => name === id || stage.bodies.has(name));
    const seed = checkAgent(compiler.checker(problems), { ...body, sockets }, params, "");
    problems.refuseIfAny();
    const at = findStandingPlace(stage, body);
    checkRoom(stage, 2 * sizeOfValues(body.blackboard));
    if (!old) checkNewcomer(stage, id, "agents");
    else {
      stage.remove(old);
      stage.settle();
    }
    const agent = spawnAgent(stage, { ...seed, sockets: { ...kept, ...seed.sockets }, id, index: 0, at });
    if (body.paused) pause(new TickContext(stage, agent));
    stage.settle();
    return { created: !old, agent: agentView(stage, agent) };
  },

  patchAgent(stage, { agent: id, body: { blackboard, needs, relations, paused, at, map, facing } }) {
    const agent = findAgent(stage, id);
    const problems = new Problems();
    if (needs) checkNeeds({ definition: stage.world.definition, problems }, agent.archetype.name, needs, "needs");
    const relate = relations && checkRelations(stage, agent, relations, problems);
    const write = checkBlackboard(stage, agent, blackboard ?? NOTHING, problems);
    const point =
      (at ?? map) &&
      findStandingPlace(stage, { at: at ?? toPoint(stage.positionOf(agent)), map }, mapOf(agent.state.at));

    write();
    relate?.();
    if (needs) {
      const ctx = new TickContext(stage, agent);
      for (const [name, level] of Object.entries(needs)) ctx.setLevel(ctx.need(name), level);
    }
    if (point) relocate(stage, agent, point);
    if (paused !== undefined) (paused ? pause : unpause)(new TickContext(stage, agent));
    if (facing !== undefined) face(stage, agent, facing);
    stage.wake(agent);
    return agent;
  },

  removeAgent(stage, { agent }): undefined {
    stage.remove(findAgent(stage, agent));
  },
} satisfies CommandHandlers;
