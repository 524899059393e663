import { z } from "zod";
import { Data, Duration, Name, Seconds } from "./common.ts";
import { SceneEvent } from "./events.ts";
import { Why } from "./why.ts";

const text = z.string();

export const HistorySettings = z.strictObject({
  keep: Duration.default(86_400).describe("Scene seconds of the past that a hosted scene keeps; 0 keeps none."),
});

export const ClockSpan = z.object({
  from: z.number(),
  to: z.number(),
  gameTime: z.number().describe("At `from`: game seconds since the midnight that began day 0."),
  rate: z.number().describe("Game seconds in a scene second."),
});
export type ClockSpan = z.infer<typeof ClockSpan>;

export const HistoryView = z.object({
  from: z.number().describe("The earliest scene time that is kept."),
  to: z.number().describe("The present."),
  off: text.optional().describe("Why the scene keeps no history, if it keeps none."),
  bytes: z.int(),
  hasExtensions: z.boolean().describe("The Worker registers code of its own, which a replay may need."),
  worlds: z.array(z.object({ from: z.number(), etag: text })).describe("Oldest first."),
  spans: z.array(ClockSpan).describe("The kept time, cut wherever the game's clock jumped or changed its rate."),
  undo: z
    .array(z.object({ id: text, cause: z.enum(["rollback", "save"]), from: z.number(), to: z.number() }))
    .describe("Each jump of scene time that can still be undone, oldest first."),
});
export type HistoryView = z.infer<typeof HistoryView>;

/** What any answer about the past may have besides its own fields. */
export const Replayed = z.object({
  replayDiffers: z
    .literal(true)
    .optional()
    .describe("The code that is deployed now replays this time differently, so the answer may not be what happened."),
});
export type Replayed = z.infer<typeof Replayed>;

export const AtQuery = z.object({ at: Seconds.optional().describe("A scene time in the past. For the key only.") });

export const SnapshotQuery = z.strictObject({ at: Seconds.describe("A scene time that history keeps.") });

export const SpanQuery = z.strictObject({
  from: Seconds.optional().describe("The first scene time; by default the earliest that is kept. For the key only."),
  to: Seconds.optional().describe("The last scene time; by default the present. For the key only."),
});
export type SpanQuery = z.infer<typeof SpanQuery>;

export const TimelineQuery = z.strictObject({
  before: Seconds.optional().describe("Only what came before this scene time: the `before` of the last page."),
  after: z.int().min(0).optional().describe("Only events with a higher `seq`: the `next` of the last page."),
});
export type TimelineQuery = z.infer<typeof TimelineQuery>;

export const Moment = z.object({
  t: z.number(),
  events: z.array(SceneEvent).describe("The agent's, without their paths."),
  summary: Why.shape.summary,
  election: Why.shape.election.describe("If one was held on this tick."),
  abort: Why.shape.lastAbort.describe("If a guard or a check cut something short on this tick."),
});
export type Moment = z.infer<typeof Moment>;

export const TimelinePage = z.object({
  moments: z.array(Moment).describe("Oldest first."),
  before: z.number().nullable().describe("Pass it on for earlier moments. Null when no earlier time is kept."),
  next: z.int().describe("Pass it as `after` for what has happened since."),
  ...Replayed.shape,
});
export type TimelinePage = z.infer<typeof TimelinePage>;

export const HostedRecording = z.object({
  version: z.literal(2),
  commands: z.array(z.object({ t: z.number(), command: Data })),
  until: z.number(),
  ...Replayed.shape,
});

export const Rollback = z
  .strictObject({
    to: Seconds.optional().describe("The scene time to go back to."),
    undo: Name.optional().describe("In place of `to`: the `undo` of an earlier rollback."),
  })
  .refine(({ to, undo }) => (to === undefined) !== (undo === undefined), "give either `to` or `undo`");
export type Rollback = z.infer<typeof Rollback>;
