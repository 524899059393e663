import type { Place } from "../../schemas/common.ts";
import type { Hours } from "../core/hours.ts";
import type { Agent } from "../model/body.ts";
import type { Expr } from "../model/node.ts";
import type { Behaviour, Routine } from "../model/world.ts";

/** An entry is a routine of one step, which lasts until the entry ends. */
export interface Entry extends Routine {
  readonly hours: Hours;
  readonly weight: number;
  /** The entry's place, if the agent is to be there as its hours begin. */
  readonly punctualAt: Expr<Place | null> | null;
}

export interface Schedule extends Behaviour {
  /** Its key in `schedules`. */
  readonly title: string;
  readonly routines: readonly Entry[];
  /** The seconds of the day at which an entry may begin or end, in order. */
  readonly boundaries: readonly number[];
}

/** The next punctual entry that an agent is to be on time for. */
export interface Appointment {
  readonly entry: string;
  readonly startsAt: number;
  /** The tick on which to measure the walk there again; null once the agent has set off. */
  readonly measureAt: number | null;
}

export interface ScheduleState {
  /** The path of the present entry. */
  entry: string | null;
  appointment: Appointment | null;
  /** The agent is at the place of an entry with `asleep`, so it senses and witnesses nothing. */
  asleep: boolean;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<ScheduleState> {}
}

declare module "../model/world.ts" {
  interface World {
    readonly schedules: ReadonlyMap<string, Schedule>;
  }
  interface Archetype {
    readonly schedule: Schedule | null;
  }
}

/** The same state, as this feature may write it. */
export const scheduleState = ({ state }: { state: ScheduleState }): ScheduleState => state;

export const entryOf = ({ state, archetype }: Agent): Entry | undefined =>
  archetype.schedule?.routines.find(({ path }) => path === state.entry);
