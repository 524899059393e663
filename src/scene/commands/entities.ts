import type { Json, JsonObject } from "../../../schemas/common.ts";
import { Entity as EntityDefinition } from "../../../schemas/entity.ts";
import { onMap } from "../../core/position.ts";
import { Problems } from "../../core/problems.ts";
import { Refusal } from "../../core/refusal.ts";
import { quote } from "../../core/suggest.ts";
import { isEmpty, isObject, merge } from "../../core/value.ts";
import { validate } from "../../document/validate.ts";
import { dismiss, joinQueue, leaveQueue, queueProblem, ServiceChanges } from "../../interrupt/queue.ts";
import { type Entity, movedTo } from "../../model/body.ts";
import type { CommandHandlers } from "../../model/feature.ts";
import { checkRoom, checkSameId, checkSize, findBody, findEntity, refuse } from "../../model/find.ts";
import { heightProblem, onGround, shapeOnGround } from "../../model/ground.ts";
import type { Stage } from "../../model/stage.ts";
import type { EntityShape, Params } from "../../model/state.ts";
import { sizeOfValues } from "../../model/stored-size.ts";
import { portalRoomProblem } from "../../movement/portals.ts";
import { checkEntity, checkPlacement, logicOf } from "../../population/entity.ts";
import { checkNewcomer, spawnEntity } from "../../population/spawn.ts";
import { entityView } from "../views.ts";

const Move = EntityDefinition.pick({ at: true, facing: true });

/** Checks an entity. Ids that its `old` version named stay valid, though those bodies may have left the scene. */
function check(stage: Stage, entity: EntityDefinition, old?: Entity): [EntityShape, Params] {
  const problems = new Problems();
  const { compiler } = stage.world;
  const named = [old?.shape.goalItem, old?.shape.portal?.to, ...(old?.shape.servicePoint?.staff ?? [])];
  const params = {
    ...old?.state.params,
    ...compiler.paramsFor(
      [entity.slots, entity.interestSpot?.when, entity.portal?.when],
      (id) => id === entity.id || stage.bodies.has(id),
    ),
  };
  const checker = compiler.checker(problems);
  const written = checkEntity(checker, entity, params, "", {
    has: (id) => stage.bodies.has(id) || named.includes(id),
    ids: () => stage.bodies.keys(),
    markOf(id) {
      const other = stage.entities.get(id);
      return other && stage.shapeOf(other);
    },
    isAgent: (id) => stage.agent(id) !== undefined,
  });
  const shape = checkPlacement(checker, written, "");
  const problem = entity.portal && !old?.shape.portal && portalRoomProblem(stage);
  if (problem) problems.error("portal", problem);
  problems.refuseIfAny();
  checkRoom(stage, sizeOfValues(shape.blackboard) - sizeOfValues(old?.shape.blackboard ?? {}));
  return [shape, params];
}

export function redefine(stage: Stage, entity: Entity, shape: EntityShape, params: Params): void {
  entity.state.params = params;
  entity.logic = logicOf(stage.world, { shape, params });
  stage.reshape(entity, shape);
}

/** A null removes a part, except in the blackboard, where it is a value like any other. */
function withoutNulls(parts: JsonObject, depth = 0): JsonObject {
  const kept = Object.entries(parts).filter(([, part]) => part !== null);
  const inner = (key: string, part: Json) =>
    depth === 0 && key !== "blackboard" && isObject(part) ? withoutNulls(part, 1) : part;
  return Object.fromEntries(kept.map(([key, part]) => [key, inner(key, part)]));
}

function servicePointOf(stage: Stage, id: string): Entity {
  const point = findEntity(stage, id);
  if (!point.shape.servicePoint) refuse("entity", `${quote(id)} has no queue; give it a \`servicePoint\``);
  return point;
}

export const ENTITY_COMMANDS = {
  putEntity(stage, { entity: id, body }) {
    checkSameId(body.id, id);
    const old = stage.entities.get(id);
    const [shape, params] = check(stage, { ...body, id }, old);
    if (old) redefine(stage, old, shape, params);
    else checkNewcomer(stage, id, "entities");
    const entity = old ?? spawnEntity(stage, shape, params);
    stage.settle();
    return { created: !old, entity: entityView(stage, entity) };
  },

  patchEntity(stage, { entity: id, body }) {
    const entity = findEntity(stage, id);
    const now = stage.shapeOf(entity);
    const { at = now.at, facing = now.facing, ...rest } = body;
    const move = validate(Move, { at, facing });
    const { maps } = stage.world;
    const problem = heightProblem(maps, move.at);
    if (problem) refuse("at", problem);
    const placed = onGround(maps, onMap(move.at, now.map));
    const moved = { ...movedTo(now, rest.map === undefined ? placed : move.at), facing: move.facing };
    // Players move many times a second, and that needs no other check.
    if (isEmpty(rest)) stage.reshape(entity, shapeOnGround(maps, moved));
    else {
      const merged = validate(
        EntityDefinition,
        withoutNulls(merge(moved as unknown as Json, rest) as JsonObject),
        "",
        stage.world.clock.dayLength,
      );
      checkSameId(merged.id, id);
      redefine(stage, entity, ...check(stage, merged, entity));
    }
    return entity;
  },

  removeEntity(stage, { entity }): undefined {
    stage.remove(findEntity(stage, entity));
  },

  joinQueue(stage, { entity, customer, body: { data } }) {
    const point = servicePointOf(stage, entity);
    findBody(stage, customer);
    checkSize(data, "data");
    if (!joinQueue(stage, point, customer, data)) throw new Refusal("conflict", queueProblem(point) as string);
    stage.system(ServiceChanges).customers = true;
    return point;
  },

  leaveQueue(stage, { entity, customer }): undefined {
    const point = servicePointOf(stage, entity);
    findBody(stage, customer);
    leaveQueue(stage, point, customer);
    dismiss(stage, point, customer);
  },
} satisfies CommandHandlers;
