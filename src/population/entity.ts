import type { Json, Point } from "../../schemas/common.ts";
import type { Entity as EntityDefinition, Mark } from "../../schemas/entity.ts";
import { LIMITS } from "../core/limits.ts";
import { Problems, pathTo } from "../core/problems.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { own } from "../core/value.ts";
import { checkValues } from "../model/blackboard.ts";
import type { EntityLogic } from "../model/body.ts";
import { heightProblem, shapeOnGround } from "../model/ground.ts";
import { firstMapOf, mapProblem } from "../model/maps.ts";
import type { EntityShape, EntityState, Params } from "../model/state.ts";
import type { Checker, World } from "../model/world.ts";
import { literal, NO_PARAMS } from "../tree/compile/params.ts";

/** The other bodies that an entity's definition may name. */
export interface Neighbours {
  has(id: string): boolean;
  ids(): Iterable<string>;
  /** The place of an entity, if it is known. */
  markOf(id: string): (Mark & { map?: string }) | undefined;
  isAgent?(id: string): boolean;
}

const NO_LOGIC: EntityLogic = { when: null, portalWhen: null, slots: [] };

export function checkEntity(
  checker: Checker,
  entity: EntityDefinition,
  params: Params,
  at: string,
  neighbours: Neighbours,
): EntityShape {
  const { problems } = checker;
  const unknown = (id: string, ...keys: (string | number)[]) =>
    problems.error(pathTo(at, ...keys), unknownName("id", id, neighbours.ids()));
  const { marks, ...rest } = entity;
  const shape: EntityShape = rest;
  const map = entity.map ?? firstMapOf(checker.definition);
  const problem = mapProblem(checker.definition, map);
  if (problem) problems.error(pathTo(at, "map"), problem);
  if (map !== undefined) shape.map = map;
  if (marks) {
    shape.marks = marks.map((mark, i) => {
      if (typeof mark !== "string") return mark;
      const found = neighbours.markOf(mark);
      if (!found) unknown(mark, "marks", i);
      else if (found.map !== map)
        problems.error(pathTo(at, "marks", i), `${quote(mark)} is on another map; marks are on their group's map`);
      return { at: found?.at ?? entity.at, facing: found?.facing ?? 0 };
    });
  }
  const isKnown = (id: string) => id === entity.id || neighbours.has(id);
  if (shape.goalItem !== undefined && !isKnown(shape.goalItem)) unknown(shape.goalItem, "goalItem");
  for (const [i, id] of shape.servicePoint?.staff?.entries() ?? [])
    if (!isKnown(id)) unknown(id, "servicePoint", "staff", i);
  const to = shape.portal?.to;
  if (to === entity.id)
    problems.error(pathTo(at, "portal", "to"), "a portal cannot lead to itself; name the other end");
  else if (to !== undefined && !isKnown(to)) unknown(to, "portal", "to");
  else if (to !== undefined && neighbours.isAgent?.(to))
    problems.error(
      pathTo(at, "portal", "to"),
      `a portal leads to an entity, and ${quote(to)} is an agent; name an entity`,
    );
  checkShape(checker, shape, params, at);
  return shape;
}

/** Puts an entity on its map's surface, and refuses heights in a flat world. Saved ones, which may come from a mesh, skip this. */
export function checkPlacement({ maps, problems }: Checker, shape: EntityShape, at: string): EntityShape {
  const check = (point: Point | undefined, ...keys: (string | number)[]) => {
    const problem = point && heightProblem(maps, point);
    if (problem) problems.error(pathTo(at, ...keys, "at"), problem);
  };
  check(shape.at);
  for (const part of ["marks", "slots"] as const)
    for (const [i, each] of shape[part]?.entries() ?? []) check(each.at, part, i);
  return shapeOnGround(maps, shape);
}

/** The checks that do not depend on who else is in the scene. */
export function checkShape(checker: Checker, shape: EntityShape, params: Params, at: string): void {
  const { problems } = checker;
  const { kinds } = checker.definition.interrupts;
  for (const part of ["interestSpot", "servicePoint"] as const) {
    const source = shape[part];
    if (!source) continue;
    if (!own(kinds, source.kind)) {
      problems.error(pathTo(at, part, "kind"), unknownName("interrupt kind", source.kind, Object.keys(kinds)));
    }
    if ((source.radius ?? shape.radius ?? shape.size) === undefined) {
      problems.error(pathTo(at, part), "it reaches nowhere; give it a `radius`, or give the entity a `size`");
    }
  }
  const { min = 1, max = min } = shape.gathering ?? {};
  if (max < min)
    problems.error(pathTo(at, "gathering", "max"), `it could never have its \`min\` of ${min}; raise \`max\``);
  if (Object.keys(shape.blackboard).length > LIMITS.entityKeys) {
    problems.error(pathTo(at, "blackboard"), `an entity may have at most ${LIMITS.entityKeys} keys`);
  }
  checkValues(shape.blackboard, pathTo(at, "blackboard"), problems);
  compileLogic(checker, shape, params, at);
}

function compileLogic(
  checker: Checker,
  { id, interestSpot, portal, slots = [] }: EntityShape,
  params: Params,
  at: string,
): EntityLogic {
  // In a slot, `target` is the smart object, unless the world has a key of that name.
  const isKey = Object.hasOwn(checker.definition.blackboard, "target");
  const inSlot = isKey ? params : { ...params, target: { value: literal(id), params: NO_PARAMS } };
  const condition = (part: string, when: Json | undefined) =>
    when === undefined ? null : checker.condition(when, params, pathTo(at, part, "when"));
  return {
    when: condition("interestSpot", interestSpot?.when),
    portalWhen: condition("portal", portal?.when),
    slots: slots.map((slot, i) => checker.plug(slot.do, inSlot, pathTo(at, "slots", i, "do"))),
  };
}

/** Compiles the trees and conditions of an entity that has been checked. */
export function logicOf(world: World, { shape, params }: Pick<EntityState, "shape" | "params">): EntityLogic {
  if (!shape.slots && !shape.portal && shape.interestSpot?.when === undefined) return NO_LOGIC;
  const at = world.paths.get(shape.id) ?? pathTo("entities", shape.id);
  return compileLogic(world.compiler.checker(new Problems()), shape, params, at);
}
