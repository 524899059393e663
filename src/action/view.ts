import type { ActionView } from "../../schemas/views.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { runningActions } from "../tree/frames.ts";
/** The action that views show: of several side by side, the one that walks, or else the first. */
export function actionOf({ world }: Stage, { state }: Agent): ActionView | null {
  const actions = runningActions(world, state);
  const action = actions.find(({ walking }) => walking) ?? actions[0];
  if (!action) return null;
  const { name, posture, play } = action;
  const walk = action.walking ? state.walk : null;
  const departed = walk && world.clock.secondsIn(walk.departed + state.pausedTicks);
  return {
    name,
    posture,
    play,
    since: world.clock.secondsIn(action.since),
    path: walk?.path ?? null,
    speed: walk?.speed ?? null,
    departed,
  };
}
