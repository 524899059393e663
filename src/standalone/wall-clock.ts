import type { WallClock } from "../../schemas/days.ts";
import { readWallClock } from "../clock/time-zone.ts";

/** The wall clock of a scene in this process. It keeps its readings, so that a replay need ask the runtime nothing. */
export class WallClockLog {
  readonly readings: WallClock[] = [];

  /** `start` is the instant of scene time 0, in milliseconds. `recorded` readings are given first, in order. */
  constructor(
    readonly start: number,
    private readonly recorded: readonly WallClock[] = [],
  ) {}

  /** `now` is given where the scene knows the instant itself. */
  read(zone: string, t: number, now = this.start + t * 1000): WallClock {
    const recorded = this.recorded[this.readings.length];
    const reading = recorded?.zone === zone ? recorded : readWallClock(zone, recorded?.now ?? now);
    this.readings.push(reading);
    return reading;
  }
}
