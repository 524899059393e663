import type { Json, JsonObject, Outcome, Place, Point } from "../../schemas/common.ts";
import type { Node } from "../../schemas/node.ts";

/**
 * Your own TypeScript, for worlds to call by name. A scene is replayed after a restart, so none of it may read the
 * wall clock, use `Math.random` or keep anything outside the agent.
 */
export interface Extensions {
  tasks?: Record<string, Task>;
  /** Pure functions for expressions, which makes them conditions and factors too. */
  functions?: Record<string, (...args: never[]) => Json>;
  behaviours?: Record<string, CustomBehaviour>;
  /** Kinds of change, for a mapping's `apply`: from a key's value and the `with` arguments to its new value. */
  changes?: Record<string, (value: never, args: never) => Json>;
  planner?: Planner;
}

/** What an agent knows. */
export interface AgentReader {
  readonly id: string;
  /** Scene seconds. */
  readonly time: number;
  readonly position: Point;
  /** A blackboard key, `shared.KEY`, `needs.NAME` or any other expression. */
  get<T extends Json = Json>(expression: string): T;
  distanceTo(place: Place): number;
}

/** What an agent can do at once. */
export interface AgentHandle extends AgentReader {
  /** Writes whatever the `set` node can. */
  set(key: string, value: Json): void;
  emit(name: string, data?: Json): void;
  signal(name: string, data?: Json, to?: string): void;
  elect(): void;
  /** From the agent's own seeded stream. */
  random(): number;
}

export interface TaskContext<State = JsonObject, Args = JsonObject> {
  readonly agent: AgentHandle;
  readonly args: Args;
  /** Plain JSON, which survives a restart. */
  state: State;
  /** Seconds since it started, pauses aside. */
  readonly elapsed: number;
  /** A `graceful` task has been told to stop, and should end soon. */
  readonly stopRequested: boolean;
  /** Skips updates for this long, or until it is told to stop. */
  sleep(seconds: number): void;
  /** Fires the running mapping's `invoke` changes. */
  invoke(): void;
}

export interface Task<State = unknown, Args = unknown> {
  /** Gives its state, which is otherwise `{}`. */
  start?(agent: AgentHandle, args: Args): State;
  /** Called on the tick that it starts and on each one after. */
  update(task: TaskContext<State, Args>): "running" | "success" | "failure";
  end?(task: TaskContext<State, Args>, outcome: Outcome): void;
}

/** An agent as a behaviour sees it. Giving orders without control is an error. */
export interface BehaviourHandle extends AgentHandle {
  readonly inControl: boolean;
  /** Runs a tree, in place of whatever this behaviour last asked for. */
  perform(node: Node): void;
  /** Asks the game to perform something, as the `order` action does. */
  order(name: string, args?: JsonObject): void;
}

export interface CustomBehaviour {
  priority(agent: AgentReader): number;
  activate?(agent: BehaviourHandle): void;
  deactivate?(agent: BehaviourHandle): void;
  /** Called on each tick on which it has control and nothing to do. */
  idle?(agent: BehaviourHandle): void;
  on?: Record<string, (agent: BehaviourHandle, data: never) => void>;
}

/** A search for the cheapest way to a goal. States are opaque to it. */
export interface PlanProblem<State> {
  readonly start: State;
  /** The most calls of `moves` that will be answered. */
  readonly limit: number;
  /** Each mapping that could run next, with what it costs and leads to. */
  moves(state: State): { mapping: string; cost: number; state: State }[];
  isGoal(state: State): boolean;
  /** Equal for states that are the same. */
  key(state: State): string;
}

/** Gives a goal state that it reached through `moves`, or null if it found none. */
export type Planner = <State>(problem: PlanProblem<State>) => State | null;
