import type { Point } from "../../schemas/common.ts";
import { bearing, distance, heading, lengthOf, tidy } from "../core/geometry.ts";
import { asPoint, heightOf, mapOf, onMap, type Position } from "../core/position.ts";
import { Agent, type Body, bySerial } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { Navigation } from "../space/navigation.ts";
import { navigationAt } from "./doors.ts";
import { hasRoomHere, Neighbours, Occupancy } from "./occupancy.ts";
import { isWithinReach } from "./reach.ts";
import { teleport } from "./walk.ts";
/** How far an agent walks from a place that is taken, to stand on free ground. */
export const SPREAD = 3;
/** How far from a wall it stands when it does. */
const WALL_MARGIN = 0.2;
/** Free places that are within this of being the nearest are as good, so the one on the walker's side is taken. */
const SLACK = 0.15;
// biome-ignore format: a table
const CORNERS: readonly Point[] = [[-1, -1], [-1, 1], [1, -1], [1, 1]];
const GOLDEN_ANGLE = 137.507_764;
const CANDIDATES = 600;

/** Offsets that cover a disc evenly from the middle outwards, with no rows for a crowd to fall into. */
const SPIRAL = Array.from({ length: CANDIDATES }, (_, i) => {
  const away = SPREAD * Math.sqrt((i + 1) / CANDIDATES);
  return { away, direction: heading((i * GOLDEN_ANGLE) % 360) };
});

/** The distance from a place at which a walk with `within` ends. */
type Circle = { centre: Position; radius: number };

/** The place that is a step from another, measured on the ground. */
export const stepFrom = (navigation: Navigation, at: Position, [dx, dy]: Point, length: number): Position =>
  onMap(navigation.snap(asPoint(tidy(at[0] + dx * length), tidy(at[1] + dy * length), heightOf(at))), mapOf(at));

/** Whether a place is walkable, and clear of the walls around it. */
export function isClearOfWalls(navigation: Navigation, at: Position): boolean {
  if (!navigation.isWalkable(at)) return false;
  return CORNERS.every((direction) => {
    const corner = stepFrom(navigation, at, direction, WALL_MARGIN);
    return navigation.isWalkable(corner) && navigation.canTouch(at, corner);
  });
}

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
  const neighbours = new Neighbours(stage, agent, wanted, SPREAD);
  const navigation = navigationAt(stage, wanted);
  const suits = (at: Position, furthest: number) => {
    if (!isClearOfWalls(navigation, at) || !occupancy.isFree(agent, at)) return false;
    const path = navigation.canTouch(wanted, at) ? [] : navigation.path(wanted, at);
    return path !== null && lengthOf(path) <= furthest;
  };
  const nearest = (allows: (at: Position) => boolean) =>
    nearestOnSpiral(navigation, neighbours, wanted, approach, (at) => allows(at) && suits(at, SPREAD));
  if (!circle) return nearest(() => true);
  const isInReach = (at: Position) => isWithinReach(navigation, at, circle.centre, circle.radius);
  const onArc = arcFrom(navigation, wanted, circle).find(
    (at) => !neighbours.areInTheWay(at[0], at[1]) && suits(at, 2 * SPREAD) && isInReach(at),
  );
  return onArc ?? nearest(isInReach) ?? nearest(() => true);
}

function nearestOnSpiral(
  navigation: Navigation,
  neighbours: Neighbours,
  middle: Position,
  approach: Position,
  suits: (at: Position) => boolean,
): Position | null {
  let best: Position | null = null;
  let limit = SPREAD;
  const x = middle[0];
  const y = middle[1];
  for (const { away, direction } of SPIRAL) {
    if (away > limit) break;
    if (neighbours.areInTheWay(x + direction[0] * away, y + direction[1] * away)) continue;
    const at = stepFrom(navigation, middle, direction, away);
    if ((best && distance(approach, at) >= distance(approach, best)) || !suits(at)) continue;
    limit = Math.min(limit, away + SLACK);
    best = at;
  }
  return best;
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
