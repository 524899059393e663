import type { Point } from "../../schemas/common.ts";
import { bearing, heading, lengthOf, tidy } from "../core/geometry.ts";
import { asPoint, heightOf, mapOf, onMap, type Position } from "../core/position.ts";
import { Agent, type Body, bySerial } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { Navigation } from "../space/navigation.ts";
import { navigationAt } from "./doors.ts";
import { hasRoomHere, Occupancy } from "./occupancy.ts";
import { isWithinReach } from "./reach.ts";
import { nearestOnSpiral, SPREAD } from "./spiral.ts";
import { teleport } from "./walk.ts";

/** How far from a wall an agent stands when its own place is taken. */
const WALL_MARGIN = 0.2;

/** The distance from a place at which a walk with `within` ends. */
type Circle = { centre: Position; radius: number };

/** The place that is a step from another, measured on the ground. */
export function stepFrom(navigation: Navigation, at: Position, direction: Point, length: number): Position {
  const x = tidy(at[0] + direction[0] * length);
  const y = tidy(at[1] + direction[1] * length);
  return onMap(navigation.snap(asPoint(x, y, heightOf(at))), mapOf(at));
}

/** Whether a place is walkable, and clear of the walls around it. */
export const isClearOfWalls = (navigation: Navigation, at: Position): boolean =>
  navigation.isClearAround(at, WALL_MARGIN);

/**
 * The free place nearest to `wanted`, which is taken, on the same side of any wall; null if there is none. With a
 * `circle`, the agent keeps to its edge if it can, so that those who come `within` a distance form an arc.
 */
export function freePlaceNear(
  stage: Stage,
  agent: Agent,
  wanted: Position,
  approach: Position,
  circle: Circle | null,
): Position | null {
  const occupancy = stage.system(Occupancy);
  const neighbours = occupancy.neighbours(agent, wanted, SPREAD);
  const navigation = navigationAt(stage, wanted);
  const suits = (at: Position, furthest: number) => {
    if (!isClearOfWalls(navigation, at)) return false;
    const path = navigation.canTouch(wanted, at) ? [] : navigation.path(wanted, at);
    return path !== null && lengthOf(path) <= furthest;
  };
  const nearest = (allows: (at: Position) => boolean) =>
    nearestOnSpiral(wanted, approach, neighbours, (direction, away) => {
      const at = stepFrom(navigation, wanted, direction, away);
      // Stairs may lead to a storey that `neighbours` leaves out.
      const isFree = heightOf(at) === undefined || occupancy.isFree(agent, at);
      return isFree && allows(at) && suits(at, SPREAD) ? at : null;
    });
  if (!circle) return nearest(() => true);
  const isInReach = (at: Position) => isWithinReach(navigation, at, circle.centre, circle.radius);
  const onArc = arcFrom(navigation, wanted, circle).find(
    (at) =>
      neighbours.inTheWay(at[0], at[1]) < 0 && occupancy.isFree(agent, at) && suits(at, 2 * SPREAD) && isInReach(at),
  );
  return onArc ?? nearest(isInReach) ?? nearest(() => true);
}

/** Places along a circle, a tenth of a tile apart, on either side of `start` in turn. */
function arcFrom(navigation: Navigation, start: Position, { centre, radius }: Circle): Position[] {
  const degrees = Math.min(45, 18 / (Math.PI * radius));
  const count = Math.floor(Math.min(180 / degrees, 20 * SPREAD));
  const first = bearing(centre, start);
  return Array.from({ length: 2 * count }, (_, i) => {
    const turn = (i % 2 ? -degrees : degrees) * ((i >> 1) + 1);
    return stepFrom(navigation, centre, heading(first + turn), radius - 1e-6);
  });
}

/** Moves an agent that stands in someone else to the nearest free place, at once. */
export function stepAside(stage: Stage, agent: Agent): void {
  if (agent.gone || agent.isFrozen || agent.state.walk || hasRoomHere(stage, agent)) return;
  const { at } = agent.state;
  const free = freePlaceNear(stage, agent, at, at, null);
  if (free) teleport(stage, agent, free);
}

/** The claims on a place where the holder stands exactly. */
const EXACT_PLACE = /:(seat|slot|mark)/;

/** A player stands where they like, and whoever has a seat, a slot or a mark stays on it. */
export const canBeMoved = (body: Body): body is Agent =>
  body instanceof Agent && !body.state.claims.some((claim) => EXACT_PLACE.test(claim));

/** An agent has come to its seat, slot, mark or place in line. Whoever is merely standing there steps aside. */
export function clearPlace(stage: Stage, agent: Agent): void {
  const others = stage.system(Occupancy).overlapping(agent, agent.state.at).sort(bySerial);
  for (const other of others) if (canBeMoved(other)) stepAside(stage, other);
}
