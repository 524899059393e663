import { checkBlackboard } from "../../blackboard/patch.ts";
import { Problems } from "../../core/problems.ts";
import type { CommandHandlers } from "../../model/feature.ts";
import { settledView } from "../../model/features.ts";
import { checkRoom, checkSameId, findAgent, findPlace } from "../../model/find.ts";
import { sizeOfValues } from "../../model/stored-size.ts";
import { TickContext } from "../../model/tick-context.ts";
import { relocate } from "../../movement/arrival.ts";
import { face } from "../../movement/walk.ts";
import { pause, unpause } from "../../pause/pause.ts";
import { checkAgent, checkNeeds } from "../../population/seed.ts";
import { checkNewcomer, spawnAgent } from "../../population/spawn.ts";
export const AGENT_COMMANDS = {
  /** An agent that already has the id is removed first. */
  putAgent(stage, { agent: id, body }) {
    checkSameId(body.id, id);
    const problems = new Problems();
    const { compiler } = stage.world;
    const params = compiler.paramsFor(body.sockets, (name) => name === id || stage.bodies.has(name));
    const seed = checkAgent(compiler.checker(problems), body, params, "");
    problems.refuseIfAny();
    const at = findPlace(stage, body.at, "at");
    checkRoom(stage, 2 * sizeOfValues(body.blackboard));
    const old = stage.agent(id);
    if (!old) checkNewcomer(stage, id, "agents");
    else {
      stage.remove(old);
      stage.settle();
    }
    return { created: !old, agent: settledView(stage, spawnAgent(stage, { ...seed, id, index: 0, at })) };
  },

  patchAgent(stage, { agent: id, body: { blackboard = {}, needs = {}, paused, at, facing } }) {
    const agent = findAgent(stage, id);
    const problems = new Problems();
    checkNeeds({ definition: stage.world.definition, problems }, agent.archetype.name, needs, "needs");
    const write = checkBlackboard(stage, agent, blackboard, problems);
    const point = at === undefined ? undefined : findPlace(stage, at, "at");

    const ctx = new TickContext(stage, agent);
    write();
    for (const [name, level] of Object.entries(needs)) ctx.setLevel(ctx.need(name), level);
    if (point) relocate(stage, agent, point);
    if (paused !== undefined) (paused ? pause : unpause)(ctx);
    if (facing !== undefined) face(stage, agent, facing);
    stage.wake(agent);
    return settledView(stage, agent);
  },

  removeAgent(stage, { agent }): undefined {
    stage.remove(findAgent(stage, agent));
  },
} satisfies CommandHandlers;
