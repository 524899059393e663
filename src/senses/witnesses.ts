import type { Position } from "../core/position.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { navigationAt } from "../movement/doors.ts";
import { facingOf } from "../movement/walk.ts";
import { coneOf } from "./sight.ts";

/** The agents whose sight takes in a place at this moment. */
export function witnessesOf(stage: Stage, place: Position): Agent[] {
  const navigation = navigationAt(stage, place);
  return stage.roster.active.filter((agent) => {
    const sight = agent.archetype.definition.senses?.sight;
    if (!sight || agent.state.asleep) return false;
    const here = stage.positionOf(agent);
    return (
      coneOf(here, facingOf(stage, agent), sight)({ at: place, x: place[0], y: place[1] }) &&
      navigation.canSee(here, place)
    );
  });
}
