import type { Json, JsonObject } from "../../schemas/common.ts";
import type { Belief } from "../../schemas/facts.ts";

/** Something that happened. */
export interface Fact {
  readonly kind: string;
  readonly about: string | null;
  /** The position at which it happened, or null. */
  readonly at: Json;
  readonly data: JsonObject;
  readonly tick: number;
}

export interface FactKind {
  readonly opinion: number;
  /** In ticks; Infinity if it never fades. */
  readonly lasts: number;
  readonly retold: number;
}

export interface BeliefsState {
  /** In the order in which they were learned. A faded belief stays until the agent next learns something. */
  beliefs: readonly Belief[];
}

export interface FactsState {
  /** By id: each fact that some agent believes. */
  facts: Record<string, Fact>;
  factsMade: number;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<BeliefsState> {}
  interface SceneState extends Readonly<FactsState> {}
}

declare module "../model/world.ts" {
  interface World {
    readonly factKinds: ReadonlyMap<string, FactKind>;
  }
}
