import type { Json, Place } from "../../schemas/common.ts";
import type { Position } from "../core/position.ts";
import { mapOf, onMap } from "../core/position.ts";
import { pathTo } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { oversize } from "../core/value.ts";
import type { Agent, Body, Entity } from "./body.ts";
import { heightProblem, onGround, surfaceProblem } from "./ground.ts";
import { mapProblem, otherMapProblem } from "./maps.ts";
import type { Stage } from "./stage.ts";

// Each function here throws a `Refusal` for what it cannot find or allow. Commands call them before they change
// anything.

export function refuse(path: string, message: string): never {
  throw Refusal.invalid([{ path, message }]);
}

export const agentIds = (stage: Stage): string[] => stage.roster.agents.map(({ id }) => id);

function notFound(what: string, id: string, ids: Iterable<string>): never {
  throw new Refusal("notFound", unknownName(what, id, ids));
}

export const findAgent = (stage: Stage, id: string): Agent => stage.agent(id) ?? notFound("agent", id, agentIds(stage));

export const findEntity = (stage: Stage, id: string): Entity =>
  stage.entities.get(id) ?? notFound("entity", id, stage.entities.keys());

export const findBody = (stage: Stage, id: string): Body =>
  stage.bodies.get(id) ?? notFound("agent or entity", id, stage.bodies.keys());

/** A point that names no map is on `map`, or else on the first. */
export function findPlace(stage: Stage, place: Place, path: string, map?: string): Position {
  const { bodies, world } = stage;
  const at =
    typeof place === "string"
      ? stage.positionOf(bodies.get(place) ?? refuse(path, unknownName("agent or entity", place, bodies.keys())))
      : place;
  const problem = mapProblem(world.definition, mapOf(at)) ?? heightProblem(world.maps, at);
  if (problem) refuse(path, problem);
  return typeof place === "string" ? at : onGround(world.maps, onMap(at, mapOf(at) ?? map ?? world.firstMap));
}

/** The place that a command gives as `at` and `map`. With no `map`, a point is on `otherwise`. */
export function findPlaceOn(
  stage: Stage,
  { at, map }: { at: Place; map?: string },
  otherwise?: string,
  path = "",
): Position {
  const found = findPlace(stage, at, pathTo(path, "at"), map ?? otherwise);
  const problem = mapProblem(stage.world.definition, map) ?? otherMapProblem(at, found, map);
  return problem ? refuse(pathTo(path, "map"), problem) : found;
}

/** Like `findPlaceOn`, for a place where an agent is to stand. */
export function findStandingPlace(stage: Stage, place: { at: Place; map?: string }, otherwise?: string): Position {
  const at = findPlaceOn(stage, place, otherwise);
  const problem = surfaceProblem(stage.world.maps, at);
  return problem ? refuse("at", problem) : at;
}

export function checkSize(value: Json | undefined, path: string): void {
  const problem = value === undefined ? undefined : oversize(value);
  if (problem) refuse(path, problem);
}

export function checkSameId(written: string | undefined, id: string): void {
  if (written !== undefined && written !== id)
    refuse("id", `the body says ${quote(written)} and the address ${quote(id)}; leave it out of the body`);
}

export function checkRoom(stage: Stage, growth: number): void {
  const problem = stage.storeProblem(growth);
  if (problem) throw new Refusal("conflict", problem);
}
