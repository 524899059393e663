import type { Point } from "../../schemas/common.ts";
import { bearing, distance, heading, NOISE, samePoint, tidy } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import type { TickContext } from "../model/tick-context.ts";
import { navigationOf } from "../movement/doors.ts";
import { planPath } from "../movement/paths.ts";

/** The directions that are tried, in degrees from straight away. */
const TURNS = [0, 45, -45, 90, -90];
const PLACES_EXPLORED = 2_000;

/**
 * Where to run: to `range` from a threat, as directly away as the map allows, or else as far as the agent can get.
 * The list is empty if the agent is cornered.
 */
export function fleeDestination({ stage, agent, state }: TickContext, threat: Position, range: number): Position[] {
  const navigation = navigationOf(stage);
  const here = stage.positionOf(agent);
  if (distance(here, threat) >= range - NOISE) return [here];
  const away = samePoint(here, threat) ? state.facing : bearing(threat, here);
  for (const turned of TURNS) {
    const [dx, dy] = heading(away + turned);
    const goal: Point = [tidy(threat[0] + dx * range), tidy(threat[1] + dy * range)];
    if (navigation.isWalkable(goal) && planPath(navigation, here, [goal], 0)) return [goal];
  }
  stage.work.steps += PLACES_EXPLORED;
  let furthest = here;
  for (const place of navigation.standingPlacesNear(here, PLACES_EXPLORED)) {
    if (distance(place, threat) > distance(furthest, threat) + NOISE) furthest = place;
    if (distance(furthest, threat) >= range) break;
  }
  return furthest === here ? [] : [furthest];
}
