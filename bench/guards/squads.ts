import { behaviorTree, mistreevous } from "./peers.ts";
import { stateMachine } from "./state-machine.ts";
import { townsfolk } from "./townsfolk.ts";
import { driverOf, type Squad, sharedDriverOf } from "./work.ts";

const runner =
  (make: () => Squad, drive = driverOf) =>
  () => {
    const squad = make();
    const play = drive(squad);
    return (ticks: number) => {
      play(ticks);
      return squad.starts;
    };
  };

/** Each makes a function that runs some ticks, and returns the counts of actions started so far. */
export const RUNNERS = {
  townsfolk: runner(townsfolk),
  withViews: runner(() => townsfolk({ views: true })),
  mistreevous: runner(mistreevous),
  behaviortree: runner(behaviorTree),
  stateMachine: runner(stateMachine),
  mistreevousShared: runner(mistreevous, sharedDriverOf),
};
export type Contender = keyof typeof RUNNERS;
