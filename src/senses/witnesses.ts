import { isWithin } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { navigationAt } from "../movement/doors.ts";
import { facingOf } from "../movement/walk.ts";
import { Cone } from "./cone.ts";

/** The agents whose sight takes in a place at this moment. */
export function witnessesOf(stage: Stage, place: Position): Agent[] {
  const navigation = navigationAt(stage, place);
  return stage.roster.active.filter((agent) => {
    const sight = agent.archetype.definition.senses?.sight;
    if (!sight || agent.state.asleep) return false;
    const here = stage.positionOf(agent);
    if (!isWithin(here, place, sight.range)) return false;
    const cone = new Cone(sight).face(facingOf(stage, agent));
    return cone.contains(place[0] - here[0], place[1] - here[1]) && navigation.canSee(here, place);
  });
}
