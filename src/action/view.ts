import type { ActionView } from "../../schemas/views.ts";
import type { Agent } from "../model/body.ts";
import type { Action, Frame } from "../model/frame.ts";
import type { Node } from "../model/node.ts";
import type { Stage } from "../model/stage.ts";
import type { World } from "../model/world.ts";
import { childOf, stepOf } from "../tree/frames.ts";

/** Of several actions that run side by side under a node, the one that walks, or else the first. */
function mainAction(world: World, node: Node, frame: Frame): Action | null {
  if (node.logic.action) return frame.state as Action;
  let main: Action | null = null;
  for (let kid = frame.kid, i = 0; kid; kid = frame.others?.[i++] ?? null) {
    const action = mainAction(world, childOf(world, node, frame, kid.index), kid);
    if (action?.walking) return action;
    main ??= action;
  }
  return main;
}

export function actionOf({ world }: Stage, { state }: Agent): ActionView | null {
  const { run } = state;
  const action = run?.kid && mainAction(world, stepOf(world, run), run.kid);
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
