import type { JsonObject } from "../../schemas/common.ts";
import type { Posture } from "../../schemas/node.ts";

/** Holds the frames of the children that are running. */
export interface Parent {
  /** The leftmost running child. */
  kid: Frame | null;
  /** The rest, in order, which only a parallel node has. A list for every node would be a third of an agent's memory. */
  others: Frame[] | null;
  /** The places chosen so far, by node id, to go back to after a displacement. */
  chosen: JsonObject | null;
}

/** The state of one running node. */
export interface Frame<S = unknown> extends Parent {
  /** Which child of its parent the node is. */
  readonly index: number;
  /** The own tick at which its `timeout` is up. */
  readonly deadline: number | null;
  /** What this kind of node keeps; null until the node has started. */
  state: S;
}

/** The frame state of a running action. */
export interface Action<Detail = unknown> {
  name: string;
  play: string | null;
  posture: Posture;
  readonly since: number;
  /** The action is on the way to its place, and owns the agent's walk. */
  walking: boolean;
  speed: number;
  /** The own tick at which the action is done, once that is known. */
  until: number;
  /** The ticks that a `graceful` action gets when told to stop. */
  grace: number | null;
  /** The own tick at which that grace is up. */
  stopAt: number | null;
  /** What this kind of action keeps. */
  detail: Detail;
}

/** An agent's progress through one routine. */
export interface Run extends Parent {
  /** The routine's path. */
  routine: string;
  step: number;
  /** The routine is the handler of the agent's interrupt. */
  readonly hosted: boolean;
  /** The nodes whose cooldowns began only because the run was displaced. They are lifted when it resumes. */
  waivedCooldowns: readonly string[];
}
