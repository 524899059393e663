import type { JsonObject } from "../../../schemas/common.ts";
import type { AgentView } from "../../../schemas/views.ts";
import { NEVER } from "../../core/clock.ts";
import { Problems } from "../../core/problems.ts";
import { Refusal } from "../../core/refusal.ts";
import { quote } from "../../core/suggest.ts";
import { mapValues, merge } from "../../core/value.ts";
import type { Agent } from "../../model/body.ts";
import { bulkOfValues, growthOfKey } from "../../model/bulk.ts";
import { callElection } from "../../model/signals.ts";
import { HIDDEN, plugIn, socketProblem, unplug } from "../../model/sockets.ts";
import type { Stage } from "../../model/stage.ts";
import { Turn } from "../../model/turn.ts";
import { face, faceTowards, teleport } from "../../model/walk.ts";
import { writeKey } from "../../model/write.ts";
import { pause, unpause } from "../../population/pause.ts";
import { checkAgent, checkNeeds, checkValues } from "../../population/seed.ts";
import { settle } from "../../population/settle.ts";
import { spawnAgent } from "../../population/spawn.ts";
import { agentView } from "../views.ts";
import { checkNewcomer, checkRoom, checkSameId, findAgent, findPlace, refuse } from "./find.ts";
import type { Handlers } from "./handlers.ts";

function settled(stage: Stage, agent: Agent): AgentView {
  settle(stage);
  return agentView(stage, agent);
}

/** A blackboard that is sent back as it was read has the `interrupt.*` keys, which only the engine writes. */
function withoutEchoes(stage: Stage, agent: Agent, patch: JsonObject): JsonObject {
  if (!Object.hasOwn(patch, "interrupt.active")) return patch;
  const shown = agentView(stage, agent).blackboard;
  return Object.fromEntries(
    Object.entries(patch).filter(([key, value]) => !key.startsWith("interrupt.") || shown[key] !== value),
  );
}

/** Checks a patch to a blackboard, and gives what writes it. */
export function checkBlackboard(stage: Stage, agent: Agent, patch: JsonObject, problems = new Problems()): () => void {
  const { keys, definition } = stage.world;
  const values = mapValues(withoutEchoes(stage, agent, patch), (value, key) =>
    merge(agent.state.keys[keys.get(key) ?? -1], value),
  );
  checkValues(values, "blackboard", problems, definition.blackboard);
  problems.refuseIfAny();
  checkRoom(
    stage,
    Object.entries(values).reduce((sum, [key, value]) => sum + growthOfKey(agent, keys.get(key) as number, value), 0),
  );
  return () => {
    for (const [key, value] of Object.entries(values)) writeKey(stage, agent, keys.get(key) as number, value);
  };
}

function checkSocketName(name: string): void {
  if (name.startsWith(HIDDEN)) refuse("socket", `names that start with ${HIDDEN} are the engine's own; choose another`);
}

function heldByAnother({ id, state }: Agent): Refusal {
  const holder = state.pause?.by;
  return new Refusal(
    "conflict",
    `${quote(id)} is already paused${holder ? ` by ${quote(holder)}` : ""}; wait for that to end`,
  );
}

export const AGENT_COMMANDS = {
  /** An agent that has that id already is removed first. */
  putAgent(stage, { agent: id, body }) {
    checkSameId(body.id, id);
    const problems = new Problems();
    const { late } = stage.world;
    const params = late.paramsFor(body.sockets, (name) => name === id || stage.bodies.has(name));
    const seed = checkAgent(late.checker(problems), body, params, "");
    problems.refuseIfAny();
    const at = findPlace(stage, body.at, "at");
    checkRoom(stage, 2 * bulkOfValues(body.blackboard));
    const old = stage.agent(id);
    if (!old) checkNewcomer(stage, id, "agents");
    else {
      stage.remove(old);
      settle(stage);
    }
    return { created: !old, agent: settled(stage, spawnAgent(stage, { ...seed, id, index: 0, at })) };
  },

  patchAgent(stage, { agent: id, body: { blackboard = {}, needs = {}, paused, at, facing } }) {
    const agent = findAgent(stage, id);
    const problems = new Problems();
    checkNeeds({ definition: stage.world.definition, problems }, agent.archetype.name, needs, "needs");
    const write = checkBlackboard(stage, agent, blackboard, problems);
    const point = at === undefined ? undefined : findPlace(stage, at, "at");

    const turn = new Turn(stage, agent);
    write();
    for (const [name, level] of Object.entries(needs)) turn.setLevel(turn.need(name), level);
    if (point) teleport(stage, agent, point);
    if (paused !== undefined) (paused ? pause : unpause)(turn);
    if (facing !== undefined) face(stage, agent, facing);
    stage.wake(agent);
    return settled(stage, agent);
  },

  removeAgent(stage, { agent }): undefined {
    stage.remove(findAgent(stage, agent));
  },

  pause(stage, { agent: id, body: { by = null, face: towards, ttl } }) {
    const agent = findAgent(stage, id);
    const point = towards === undefined ? undefined : findPlace(stage, towards, "face");
    const held = agent.state.pause;
    if (held && (held.by !== by || held.until === NEVER)) throw heldByAnother(agent);
    pause(new Turn(stage, agent), by, stage.state.tick + stage.world.clock.ticksIn(ttl));
    if (point) faceTowards(stage, agent, point);
    return settled(stage, agent);
  },

  unpause(stage, { agent: id, by }) {
    const agent = findAgent(stage, id);
    if (by !== undefined && agent.state.pause && agent.state.pause.by !== by) throw heldByAnother(agent);
    unpause(new Turn(stage, agent));
    return settled(stage, agent);
  },

  elect(stage, { agent }): undefined {
    callElection(stage, findAgent(stage, agent));
  },

  plug(stage, { agent: id, socket, body }) {
    const agent = findAgent(stage, id);
    checkSocketName(socket);
    const problems = new Problems();
    const { late } = stage.world;
    const plug = late.checker(problems).plug(
      body,
      late.paramsFor(body, (name) => stage.bodies.has(name)),
      "",
    );
    problems.refuseIfAny();
    const problem = socketProblem(agent, socket);
    if (problem) throw new Refusal("conflict", problem);
    plugIn(stage, agent, socket, plug);
    return settled(stage, agent);
  },

  unplug(stage, { agent, socket }): undefined {
    checkSocketName(socket);
    unplug(stage, findAgent(stage, agent), socket);
  },
} satisfies Handlers;
