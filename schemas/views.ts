import { z } from "zod";
import { OwnSettings } from "./agent.ts";
import { Name, named, Place, Point, Values } from "./common.ts";
import { Entity, Mark } from "./entity.ts";
import { DeclineReason, InterruptOutcome } from "./interrupts.ts";
import { Posture } from "./node.ts";
import { Relations } from "./relations.ts";
import { Question } from "./talk.ts";

const text = z.string();

export const Problem = z.object({ path: text, message: text, file: text.optional(), line: z.int().optional() });
export type Problem = z.infer<typeof Problem>;

export const WarningCode = z.enum([
  "WeightNeverBeatsWork",
  "NoHandlerForKind",
  "ReactionHasNoLength",
  "MarksFaceOneWay",
  "StaffNeverFree",
  "StepNeverEnds",
  "AbortHasNoEffect",
  "Unreachable",
  "DriveNeverLowered",
  "NeverMatches",
  "ValueInQuotes",
  "EntryNeverChosen",
  "TooFewToAssign",
  "NothingBlocks",
  "WallClosesCorridor",
  "IdHidesTag",
  "NameIsAKey",
  "SetsKeyNotField",
  "CapCutsShort",
  "JobTakesNoTime",
  "MarkInWall",
  "StartingValueNotApplied",
]);

export const Warning = z.object({ code: WarningCode, path: text, message: text });
export type Warning = z.infer<typeof Warning>;

/** What the engine knows of a scene. The host adds its id and usage. */
export const SceneSummary = z.object({
  t: z.number(),
  clock: z.object({
    day: z.int(),
    time: text,
    weekday: text,
    season: text,
    dayOfSeason: z.int(),
    year: z.int(),
    date: text.optional().describe("On a real clock, as in 2026-03-07."),
    mode: z.enum(["realtime", "manual"]),
    tick: z.number(),
  }),
  shared: Values,
  agents: z.int(),
  interrupts: z.object({ active: z.int(), maxConcurrent: z.int(), enabled: z.boolean(), log: z.boolean() }),
});
export type SceneSummary = z.infer<typeof SceneSummary>;

export const ActionView = z.object({
  name: text,
  posture: Posture,
  play: text.nullable(),
  since: z.number(),
  path: z.array(Point).nullable(),
  speed: z.number().nullable(),
  departed: z.number().nullable().describe("The time at which it was at the first point of `path`, pauses aside."),
});
export type ActionView = z.infer<typeof ActionView>;

export const InterruptView = z.object({
  kind: text,
  state: z.enum(["waiting", "running"]),
  source: text.nullable(),
  target: Place.nullable(),
  mark: z.int().nullable(),
});
export type InterruptView = z.infer<typeof InterruptView>;

export const AgentView = z
  .object({
    id: text,
    archetype: text,
    at: Point,
    map: text.optional().describe("Only in a world that has `maps`."),
    radius: z.number().optional().describe("Only for an agent that takes up room."),
    facing: z.number(),
    paused: z.boolean(),
    pausedBy: text.nullable(),
    onShift: z.boolean(),
    behaviour: text.nullable(),
    action: ActionView.nullable(),
    interrupt: InterruptView.nullable(),
    needs: named(z.number()),
    blackboard: Values,
    sockets: z.array(text).describe("The sockets that are filled."),
    carrying: z.array(text),
    ...OwnSettings.shape,
    entry: z
      .object({ index: z.int(), name: text.nullable() })
      .nullish()
      .describe("Of its `schedule`: the present one."),
    asleep: z.boolean().optional().describe("Given if it has a `schedule`."),
    relations: Relations.optional().describe("By id: those that have been written, about whoever is present."),
    question: Question.optional().describe("The question that waits for an answer, if there is one."),
  })
  .meta({ id: "AgentView" });
export type AgentView = z.infer<typeof AgentView>;

export const WalkAnchor = z.object({ path: z.array(Point), speed: z.number(), departed: z.int(), arrives: z.int() });
export type WalkAnchor = z.infer<typeof WalkAnchor>;

export const LevelAnchor = z.object({ level: z.number(), since: z.int(), perTick: z.number() });
export type LevelAnchor = z.infer<typeof LevelAnchor>;

/** Start values and rates, from which an agent's `at`, `facing` and `needs` are computed. Times are in ticks. */
export const Anchors = z.object({
  walk: WalkAnchor.nullable().describe("Null while it stands or is paused."),
  needs: named(LevelAnchor),
});
export type Anchors = z.infer<typeof Anchors>;

export const AgentPage = z.object({ agents: z.array(AgentView), next: text.nullable() });
export type AgentPage = z.infer<typeof AgentPage>;

export const EntityView = Entity.extend({
  marks: z.array(Mark.extend({ heldBy: Name.nullable() })).optional(),
  carriedBy: Name.optional(),
  queue: z.array(Name).optional().describe("A service point's customers, first come first."),
  usedBy: z.array(Name).optional().describe("Who has its seat or slots, or is in its gathering."),
}).meta({ id: "EntityView" });
export type EntityView = z.infer<typeof EntityView>;

export const OfferResult = z.union([
  z.object({ accepted: z.literal(true), mark: z.int().nullable() }),
  z.object({
    accepted: z.literal(false),
    reason: DeclineReason,
    message: text,
    retryAfter: z.number().optional().describe("Scene seconds until a cooldown is over."),
  }),
]);
export type OfferResult = z.infer<typeof OfferResult>;

export const HistoryEntry = z.object({
  t: z.number(),
  agent: text,
  kind: text,
  source: text.nullable(),
  accepted: z.boolean(),
  reason: DeclineReason.optional(),
  message: text.optional().describe("Why it was declined, or why it never ran, with the fix."),
  count: z.int().optional().describe("How many times this refusal was repeated, if more than once."),
  last: z.number().optional().describe("When it was last repeated."),
  started: z.number().optional(),
  ended: z.number().optional(),
  outcome: InterruptOutcome.optional(),
});
export type HistoryEntry = z.infer<typeof HistoryEntry>;

export const InterruptsView = z.object({
  active: z.array(InterruptView.extend({ agent: text })),
  history: z.array(HistoryEntry),
});
export type InterruptsView = z.infer<typeof InterruptsView>;

export const OrderView = z.object({ id: text, agent: text, name: text, with: Values });
export type OrderView = z.infer<typeof OrderView>;

export const PathView = z.object({
  points: z.array(Point).nullable().describe("As far as the first portal, if the way has any."),
  length: z.number().nullable(),
  cost: z.number().nullable().describe("By terrain, with each second in a portal counted as a tile."),
  beyond: z
    .array(z.object({ portal: text, map: text.nullable(), points: z.array(Point) }))
    .optional()
    .describe("Each portal on the way, with the path that follows it."),
});
export type PathView = z.infer<typeof PathView>;

/** Where a player is once it has passed a portal. */
export const Passage = z.object({ at: Point, map: text.nullable() });
export type Passage = z.infer<typeof Passage>;
