import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { Expression, Name, named, PositiveDuration, TimeOfDay } from "./common.ts";
import { NameSource, Nodes, Posture } from "./node.ts";

export const Calendar = z.strictObject({
  weekdays: z.array(Name).min(1).max(LIMITS.calendar).default(["mon", "tue", "wed", "thu", "fri", "sat", "sun"]),
  seasons: named(z.int().min(1).max(1e6))
    .default({ spring: 28, summer: 28, autumn: 28, winter: 28 })
    .describe("The days in each, in order."),
});
export type Calendar = z.infer<typeof Calendar>;

export const Days = z
  .array(Name)
  .max(LIMITS.calendar)
  .describe('Weekdays, such as "fri", "Friday" or "mon-fri"; by default all.');

export const ScheduleEntry = z.strictObject({
  name: Name.optional().describe("What `scheduled()` gives; by default its `play`."),
  from: TimeOfDay.default("00:00"),
  to: TimeOfDay.default("00:00"),
  days: Days.optional(),
  when: Expression.optional().describe("Must hold throughout."),
  weight: z.number().positive().default(0.5).describe("What it competes at in an election."),
  at: Expression.optional().describe("The place to walk to first."),
  punctual: z.boolean().default(false).describe("Set off early enough to arrive at `from`."),
  play: NameSource.optional().describe("The animation that it shows there."),
  posture: Posture.optional().describe("Its posture while it plays."),
  asleep: z.boolean().default(false).describe("Once there, the agent senses and witnesses nothing."),
  steps: Nodes.optional().describe("Repeated until the entry ends, in place of `play`."),
});
export type ScheduleEntry = z.infer<typeof ScheduleEntry>;

export const Schedule = z.array(ScheduleEntry).max(LIMITS.scheduleEntries);

export const Rule = z.strictObject({
  name: Name.optional(),
  at: TimeOfDay.optional(),
  every: PositiveDuration.optional().describe("Seconds between runs, in place of `at`."),
  days: Days.optional(),
  when: Expression.optional().describe("Read when the rule is due."),
  do: Nodes.describe("Instant nodes."),
});
export type Rule = z.infer<typeof Rule>;

export const SetTime = z.strictObject({
  day: z.int().min(0).max(1e6).optional().describe("Sets the game day."),
  time: TimeOfDay.optional(),
});
export type SetTime = z.infer<typeof SetTime>;

/** Milliseconds since 1970, up to the year 9000. */
export const Instant = z.number().min(0).max(2.2e14);

const Offsets = z
  .array(z.tuple([z.int(), z.int().min(-86_400).max(86_400)]))
  .min(1)
  .max(200)
  .describe("[seconds since 1970, the zone's seconds ahead of UTC from then on], in order.");

/** One reading of the wall clock, with the time-zone data that go with it. */
export const WallClock = z.strictObject({ zone: Name, now: Instant, offsets: Offsets });
export type WallClock = z.infer<typeof WallClock>;

export const RealClock = z.strictObject({
  zone: Name,
  offsets: Offsets,
  firstDay: z.int().min(-1e7).max(1e7).describe("The date of game day 0, in days since 1970."),
  began: z.number().describe("When the clock began, in seconds from that date's midnight in UTC."),
});
export type RealClock = z.infer<typeof RealClock>;
