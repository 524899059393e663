import type { ClockProgress } from "../core/game-clock.ts";
import type { Agent, Body, Entity } from "./body.ts";
import type { Stage } from "./stage.ts";
import type { EntityShape } from "./state.ts";

/**
 * A feature's indexes for one stage, and its part of each tick. Nothing in a system is stored: a restore or a live
 * update makes a new one, which is told of each body. Its hooks may be called while a tree runs, so anything that could
 * cancel a tree goes through `Stage.defer`.
 */
export interface System {
  added?(body: Body): void;
  removed?(body: Body): void;
  reshaped?(entity: Entity, before: EntityShape): void;
  /** The agent has been put elsewhere, or has set off. */
  moved?(agent: Agent): void;
  /** Something else has changed that bears on the senses: the agent's facing, its tags, or whether it is asleep. */
  turned?(agent: Agent): void;
  /** The game's time has jumped, between two ticks. */
  clockSet?(before: ClockProgress): void;

  /** Called once the stage has all its bodies. */
  start?(): void;
  /** The first tick on which `run` may have work. Ticks on which nothing is due are skipped. */
  readonly nextDue?: number;
  /** The next tick for which the host should wake a scene that nobody watches. */
  readonly nextAlarm?: number;
  /** Runs before the agents' updates. With `everything`, it must skip nothing for being unchanged. */
  run?(everything: boolean): void;
}

export type SystemClass<T extends object = object> = new (stage: Stage) => T;
