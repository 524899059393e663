import { behaviorTree, mistreevous } from "./peers.ts";
import { townsfolk } from "./townsfolk.ts";
import { drill, type Squad } from "./work.ts";

export const SQUADS = { townsfolk, mistreevous, behaviortree: behaviorTree };
export type Library = keyof typeof SQUADS;

/** Gives a function that plays some ticks in a library, and says what has been started so far. */
export function player(library: Library): (ticks: number) => Squad["starts"] {
  const squad = SQUADS[library]();
  const play = drill(squad);
  return (ticks) => {
    play(ticks);
    return squad.starts;
  };
}
