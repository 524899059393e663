import { behaviorTree, mistreevous } from "./peers.ts";
import { townsfolk } from "./townsfolk.ts";
import { driverOf, type Squad } from "./work.ts";

export const SQUADS = { townsfolk, mistreevous, behaviortree: behaviorTree };
export type Library = keyof typeof SQUADS;

/** Returns a function that runs some ticks in a library, and returns the counts of actions started so far. */
export function runnerOf(library: Library): (ticks: number) => Squad["starts"] {
  const squad = SQUADS[library]();
  const play = driverOf(squad);
  return (ticks) => {
    play(ticks);
    return squad.starts;
  };
}
