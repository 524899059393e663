import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { NewAgent, ScenePatch } from "./commands.ts";
import { Data, Name, Point, Seconds } from "./common.ts";
import { SetTime } from "./days.ts";
import { HandlerStatus } from "./handlers.ts";
import { Replayed, SpanQuery } from "./history.ts";
import { GridView } from "./map.ts";
import { Travellers } from "./travel.ts";
import { EntityView, OfferResult, OrderView, Problem, SceneSummary, Warning } from "./views.ts";

const text = z.string();

export const Usage = z.object({
  since: text.describe("When the scene was created, in ISO 8601."),
  requests: z.int(),
  messages: z.int().describe("Received on sockets. Twenty are billed as one request."),
  alarms: z.int(),
  rowsWritten: z.int(),
  awakeSeconds: z.number(),
  monthlyCost: z.number().describe("US dollars for 30 days at the rate so far, before any free allowance."),
});
export type Usage = z.infer<typeof Usage>;

export const SceneView = SceneSummary.extend({
  id: text,
  clock: SceneSummary.shape.clock.extend({
    paused: z.boolean(),
    speed: z.number(),
    slipped: z.number().describe("Scene seconds given up because the scene could not keep pace."),
  }),
  home: text.nullable().optional().describe("For an agent of its own: the scene whose cap it shares."),
  setAside: z.boolean().describe("It failed to wake three times, and waits to be restored or deleted."),
  bundled: z.literal(true).optional().describe("The Worker has a world or a template for this id. Not for tokens."),
  outdated: text
    .optional()
    .describe("Why it is not on the world that the Worker bundles for it. Left out for a token."),
  handlers: z.array(HandlerStatus).optional().describe("The Worker's own handlers. Left out for a token."),
  usage: Usage.optional().describe("Left out for a token."),
}).meta({ id: "SceneView" });
export type SceneView = z.infer<typeof SceneView>;

export const WorldResult = SceneView.extend({
  warnings: z.array(Warning),
  changed: z.boolean(),
  restarted: z.array(text).describe("The agents whose step starts again."),
  dropped: z.array(Problem).describe("The data that the update drops."),
});
export type WorldResult = z.infer<typeof WorldResult>;

export const SaveResult = SceneView.extend({ travellers: Travellers });
export type SaveResult = z.infer<typeof SaveResult>;

export const RollbackResult = SaveResult.extend({
  undo: text.nullable().describe("Send it back as `undo` to undo this rollback. Null if history has had to stop."),
  ...Replayed.shape,
});
export type RollbackResult = z.infer<typeof RollbackResult>;

export const ClockPatch = z
  .strictObject({
    paused: z.boolean(),
    speed: z.number().positive().max(1_000).describe("Scene seconds in a real second."),
  })
  .partial();
export type ClockPatch = z.infer<typeof ClockPatch>;

export const SceneChange = ScenePatch.extend({ clock: ClockPatch.extend(SetTime.shape).optional() });
export type SceneChange = z.input<typeof SceneChange>;

export const Advance = z.strictObject({ seconds: Seconds.max(31 * 86_400) });

export const ScenePage = z.object({ scenes: z.array(z.object({ id: text })), next: text.nullable() });
export type ScenePage = z.infer<typeof ScenePage>;

export const OwnAgent = z.strictObject({
  world: Data.describe("A world, or its YAML or JSON as text. Its `agents` are left out."),
  agent: NewAgent.describe("What it starts as. An agent that exists keeps its state, unless `force` is set."),
  home: Name.nullish().describe("The scene whose cap on interrupts it shares."),
});
export type OwnAgent = z.input<typeof OwnAgent>;

export const OwnAgentQuery = z.strictObject({
  force: z.boolean().optional().describe("Replace the agent, and update its world even if that drops data."),
});

export const OwnAgentPage = z.object({ agents: z.array(z.object({ id: text })), next: text.nullable() });
export type OwnAgentPage = z.infer<typeof OwnAgentPage>;

export const GroupResult = z.object({
  results: z.array(z.intersection(OfferResult, z.object({ agent: text }))),
  warnings: z.array(Warning).optional().describe("Given if the cap cut the group short."),
});
export type GroupResult = z.infer<typeof GroupResult>;

export const EntityList = z.object({ entities: z.array(EntityView) });
export const OrderList = z.object({ orders: z.array(OrderView) });

export const MapView = GridView.nullable().describe("Null when the world has no map.");
export type MapView = z.infer<typeof MapView>;

export const Health = z.object({ ok: z.literal(true) });

/** RFC 9457. */
export const ProblemDetails = z
  .object({ type: text, title: text, status: z.int(), detail: text, errors: z.array(Problem).optional() })
  .meta({ id: "ProblemDetails" });
export type ProblemDetails = z.infer<typeof ProblemDetails>;

export const PageQuery = z.strictObject({
  limit: z.int().min(1).max(LIMITS.agents).optional(),
  after: Name.optional().describe("The `next` of the page before."),
});

export const ListQuery = PageQuery.extend({ prefix: Name.optional().describe("Only the ids that start with this.") });
export type ListQuery = z.infer<typeof ListQuery>;

export const EventQuery = z.strictObject({
  after: z.int().min(0).optional().describe("Only events with a higher `seq`."),
  agent: Name.optional(),
  limit: z.int().min(1).max(LIMITS.eventsKept).optional(),
  ...SpanQuery.shape,
});

export const MapQuery = z.object({
  name: Name.optional().describe("Which of the world's `maps`; by default the first."),
});

export const PathQuery = z.strictObject({
  from: Point,
  to: Point,
  map: Name.optional().describe("The map that `from` is on; by default the first."),
  toMap: Name.optional().describe("The map that `to` is on; by default the same."),
});

export const WorldQuery = z.strictObject({
  force: z.boolean().optional().describe("Update even if that drops data."),
  dryRun: z.boolean().optional().describe("Report what would happen, and change nothing."),
});

export const DeleteQuery = z.object({
  force: z.boolean().optional().describe("Delete even if agents who are leaving cannot be handed over."),
});

export const UnpauseBody = z.object({ by: Name.optional().describe("The same as the query's.") }).prefault({});

export const UnpauseQuery = z.strictObject({ by: Name.optional().describe("Refused if another holds the pause.") });
