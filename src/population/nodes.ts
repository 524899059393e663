import { Agent as AgentDefinition } from "../../schemas/agent.ts";
import type { Json, JsonObject, Point } from "../../schemas/common.ts";
import { Entity as EntityDefinition } from "../../schemas/entity.ts";
import { addressProblem } from "../core/ids.ts";
import { LIMITS } from "../core/limits.ts";
import { isObject } from "../core/value.ts";
import { salvage } from "../document/validate.ts";
import { asPlace, expected, isPoint } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import { movedTo } from "../model/body.ts";
import { bulkOfValues } from "../model/bulk.ts";
import type { Logic } from "../model/node.ts";
import type { Stage } from "../model/stage.ts";
import { checkerAt } from "../tree/compile/checker.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { paramsUsedBy } from "../tree/compile/params.ts";
import type { Site } from "../tree/compile/site.ts";
import { FAILS, instant, NO_CHILDREN } from "../tree/nodes/instant.ts";
import { checkEntity } from "./entity.ts";
import { checkAgent } from "./seed.ts";
import { idProblem, roomProblem, spawnAgent, spawnEntity } from "./spawn.ts";

type Make = (stage: Stage, id: string, at: Point, facing: number) => void;

/** What bringing a body into the scene, or taking one out, counts for among an update's steps. */
const STEPS = 100;

function agentMaker(written: JsonObject, site: Site): Make | undefined {
  const agent = salvage(AgentDefinition, written, site.compiler.problems, site.path);
  if (!agent) return undefined;
  agent.archetype = site.fixedName(agent.archetype);
  const seed = checkAgent(checkerAt(site), agent, site.params, site.path);
  return (stage, id, at, facing) => spawnAgent(stage, { ...seed, id, index: 0, at, facing });
}

function entityMaker(written: JsonObject, site: Site): Make | undefined {
  const entity = salvage(EntityDefinition, written, site.compiler.problems, site.path);
  if (!entity) return undefined;
  const { ids } = site.compiler.declared;
  const params = paramsUsedBy([entity.slots ?? null, entity.interestSpot ?? null], site.params, () =>
    site.compiler.spend("terms", site.path),
  );
  const neighbours = { has: (id: string) => ids.has(id), ids: () => ids, markOf: () => undefined };
  const shape = checkEntity(checkerAt(site), entity, params, site.path, neighbours);
  return (stage, id, at, facing) => spawnEntity(stage, { ...movedTo(shape, at), id, facing }, params);
}

function freeId(stage: Stage, stem: string): string {
  let serial = stage.state.bodiesMade + 1;
  while (idProblem(stage, `${stem}-${serial}`)) serial++;
  return `${stem}-${serial}`;
}

/** `id`, `at` and `facing` are expressions; the rest is plain data. Unless `at` is a point, marks and slots are offsets. */
const spawn: NodeKind = {
  build(source, outer) {
    const site = outer.at("spawn");
    const { id, at = "self", facing = 0, ...rest } = source.spawn as JsonObject;
    const name = id === undefined ? null : site.at("id").loosely(id);
    const place = site.at("at").expr(at, asPlace);
    const turned = site.at("facing").number(facing);
    const isAgent = rest.archetype !== undefined;
    const make = (isAgent ? agentMaker : entityMaker)({ ...rest, id: "new", at: isPoint(at) ? at : [0, 0] }, site);
    if (!make) return FAILS;
    const growth = isObject(rest.blackboard) ? bulkOfValues(rest.blackboard) : 0;
    const stem = isAgent ? site.fixedName(String(rest.archetype)).slice(0, LIMITS.nameLength - 20) : "entity";
    return instant((turn) => {
      const { stage } = turn;
      const chosen = name ? name.evaluate(turn) : freeId(stage, stem);
      if (chosen === "" || chosen.length > LIMITS.nameLength)
        expected(`an id of 1 to ${LIMITS.nameLength} characters`, chosen);
      turn.watch(chosen);
      const problem =
        addressProblem(chosen) ?? idProblem(stage, chosen) ?? roomProblem(stage, isAgent ? "agents" : "entities");
      if (problem) throw new Mistake(problem);
      turn.checkRoom(growth);
      turn.steps += STEPS;
      make(stage, chosen, turn.pointOf(place.evaluate(turn)), turned.evaluate(turn));
    });
  },
};

/** Fails if there is no such body. */
const despawn: NodeKind = {
  build(source, site) {
    const id = site.at("despawn").id(source.despawn as Json);
    return instant((turn) => {
      const body = turn.find(id.evaluate(turn));
      if (!body || body.gone || turn.stage.isFrozen(body)) return false;
      turn.steps += STEPS;
      return turn.stage.remove(body);
    });
  },
};

/** Runs until the agent is frozen for its journey, later in this tick. It fails if that scene has lately refused it. */
const travel: NodeKind = {
  build(source, site): Logic {
    const to = site.at("travel").loosely(source.travel as Json);
    if (source.travel === "") site.at("travel").error("give the id of the scene to travel to");
    // An id that only the destination has cannot be looked up here.
    const at =
      typeof source.at === "string"
        ? site.at("at").loosely(source.at, asPlace)
        : site.at("at").expr(source.at ?? null, (value) => (value === null ? null : asPlace(value)));
    return {
      children: NO_CHILDREN,
      lasts: true,
      start(turn) {
        const [scene, place] = [turn.work(to), turn.work(at)];
        const { turnedAway } = turn.state;
        if (scene === undefined || place === undefined) return null;
        if (turnedAway?.by === scene && !turn.reachedInScene(turnedAway.until)) return null;
        turn.stage.aftermath.push({
          type: "departing",
          agent: turn.agent,
          to: scene.slice(0, LIMITS.nameLength),
          at: place,
        });
        return 0;
      },
      run: () => "running",
    };
  },
};

export const POPULATION_NODES = { spawn, despawn, travel };
