import type { Point } from "../../schemas/common.ts";
import type { Position } from "../core/position.ts";
export interface Walk {
  /** On the agent's present map. */
  path: Point[];
  speed: number;
  /** In own ticks, like `arrives`. */
  departed: number;
  arrives: number;
  /** The places that the path was planned through, so that it can be planned again. */
  goals: readonly Position[];
  /** How far along the path each goal is. Goals that the path does not get to have no entry. */
  reachedAfter: readonly number[];
  /** How far short of the last goal it stops. */
  within: number;
  /** The path can no longer be followed, as when a door has shut across it. */
  blocked: boolean;
  /** The portal that the path leads to, and which end of it. The rest of the route is planned on the other side. */
  portal: { id: string; from: Position } | undefined;
}

export interface MovementState {
  /** Where the agent stands; during a walk, where the walk began. */
  at: Position;
  facing: number;
  walk: Walk | null;
  /** How many times the game has put the agent somewhere else. */
  relocations: number;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<MovementState> {}
}
