import { Agent as AgentDefinition } from "../../schemas/agent.ts";
import { type Json, type JsonObject, type Place, Values } from "../../schemas/common.ts";
import { Entity as EntityDefinition } from "../../schemas/entity.ts";
import { addressProblem } from "../core/ids.ts";
import { LIMITS } from "../core/limits.ts";
import type { Position } from "../core/position.ts";
import { onMap, toPoint } from "../core/position.ts";
import { isEmpty, isObject, NOTHING } from "../core/value.ts";
import { salvage } from "../document/validate.ts";
import { asPlace, expected, isPosition } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import { movedTo } from "../model/body.ts";
import { shapeOnGround } from "../model/ground.ts";
import type { Expr } from "../model/node.ts";
import type { Stage } from "../model/stage.ts";
import { sizeOfValues } from "../model/stored-size.ts";
import { portalRoomProblem } from "../movement/portals.ts";
import { checkerAt } from "../tree/compile/checker.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { paramsUsedBy } from "../tree/compile/params.ts";
import type { Site } from "../tree/compile/site.ts";
import { FAILS, instant } from "../tree/nodes/instant.ts";
import { checkEntity } from "./entity.ts";
import { checkAgent } from "./seed.ts";
import { idProblem, roomProblem, spawnAgent, spawnEntity } from "./spawn.ts";

type Make = (stage: Stage, id: string, at: Position, facing: number, keys: JsonObject) => void;

/** The steps that spawning or removing a body counts for. */
const STEPS = 100;

const withKeys = (blackboard: JsonObject, keys: JsonObject) =>
  isEmpty(keys) ? blackboard : { ...blackboard, ...keys };

function agentMaker(written: JsonObject, site: Site): Make | undefined {
  const agent = salvage(AgentDefinition, written, site.compiler.problems, site.path);
  if (!agent) return undefined;
  agent.archetype = site.fixedName(agent.archetype);
  const seed = checkAgent(checkerAt(site), agent, site.params, site.path);
  return (stage, id, at, facing, keys) =>
    spawnAgent(stage, { ...seed, id, index: 0, at, facing, blackboard: withKeys(seed.blackboard, keys) });
}

function entityMaker(written: JsonObject, site: Site): Make | undefined {
  const entity = salvage(
    EntityDefinition,
    written,
    site.compiler.problems,
    site.path,
    site.compiler.declared.clock.dayLength,
  );
  if (!entity) return undefined;
  const { ids } = site.compiler.declared;
  const params = paramsUsedBy(
    [entity.slots ?? null, entity.interestSpot ?? null, entity.portal ?? null],
    site.params,
    () => site.compiler.spend("terms", site.path),
  );
  const neighbours = { has: (id: string) => ids.has(id), ids: () => ids, markOf: () => undefined };
  const shape = checkEntity(checkerAt(site), entity, params, site.path, neighbours);
  return (stage, id, at, facing, keys) =>
    spawnEntity(
      stage,
      {
        ...shapeOnGround(stage.world.maps, movedTo(shape, at)),
        id,
        facing,
        blackboard: withKeys(shape.blackboard, keys),
      },
      params,
    );
}

/** Compiles a spawn's `set`: the starting values that are expressions. */
function keysOf(set: Json, { archetype, blackboard }: JsonObject, site: Site): Expr<JsonObject> {
  const written = salvage(Values, set, site.compiler.problems, site.path) ?? {};
  const declared = site.compiler.declared.definition.blackboard;
  if (archetype !== undefined)
    for (const key of Object.keys(written)) site.at(key).lookUp("blackboard key", key, declared);
  else if (Object.keys({ ...(isObject(blackboard) && blackboard), ...written }).length > LIMITS.entityKeys)
    site.error(`an entity may have at most ${LIMITS.entityKeys} keys`);
  return site.values(written);
}

function freeId(stage: Stage, stem: string): string {
  let serial = stage.state.bodiesMade + 1;
  while (idProblem(stage, `${stem}-${serial}`)) serial++;
  return `${stem}-${serial}`;
}

/** `id`, `at`, `facing` and `set` are expressions; the rest is data. Unless `at` is a point, marks and slots are offsets. */
const spawn: NodeKind = {
  build(source, outer) {
    const site = outer.at("spawn");
    const { id, at = site.here, facing = 0, set, ...rest } = source.spawn as JsonObject;
    const name = id === undefined ? null : site.at("id").exprOrText(id);
    const onItsMap = (place: Place) =>
      typeof place !== "string" && typeof rest.map === "string" ? onMap(place, rest.map) : place;
    const place = site.at("at").expr(at, (value) => onItsMap(asPlace(value)));
    const turned = site.at("facing").number(facing);
    const keys = set === undefined ? null : keysOf(set, rest, site.at("set"));
    const isAgent = rest.archetype !== undefined;
    const make = (isAgent ? agentMaker : entityMaker)(
      { ...rest, id: "new", at: isPosition(at) ? toPoint(at) : [0, 0] },
      site,
    );
    if (!make) return FAILS;
    const growth = isObject(rest.blackboard) ? sizeOfValues(rest.blackboard) : 0;
    const stem = isAgent ? site.fixedName(String(rest.archetype)).slice(0, LIMITS.nameLength - 20) : "entity";
    return instant((ctx) => {
      const { stage } = ctx;
      const chosen = name ? name.evaluate(ctx) : freeId(stage, stem);
      if (chosen === "" || chosen.length > LIMITS.nameLength)
        expected(`an id of 1 to ${LIMITS.nameLength} characters`, chosen);
      ctx.watch(chosen);
      const problem =
        addressProblem(chosen) ??
        idProblem(stage, chosen) ??
        roomProblem(stage, isAgent ? "agents" : "entities") ??
        (rest.portal ? portalRoomProblem(stage) : undefined);
      if (problem) throw new Mistake(problem);
      const values = keys?.evaluate(ctx) ?? NOTHING;
      ctx.checkRoom(growth + sizeOfValues(values));
      ctx.steps += STEPS;
      make(stage, chosen, ctx.pointOf(place.evaluate(ctx)), turned.evaluate(ctx), values);
    });
  },
};

/** Fails if there is no such body. */
const despawn: NodeKind = {
  build(source, site) {
    const id = site.at("despawn").id(source.despawn as Json);
    return instant((ctx) => {
      const body = ctx.find(id.evaluate(ctx));
      if (!body || body.gone || ctx.stage.isFrozen(body)) return false;
      ctx.steps += STEPS;
      return ctx.stage.remove(body);
    });
  },
};

export const POPULATION_NODES = { spawn, despawn };
