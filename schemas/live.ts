import { z } from "zod";
import type { Command } from "./commands.ts";
import { Data, Facing, Name, named, Point } from "./common.ts";
import { SceneEvent } from "./events.ts";
import { SceneView } from "./http.ts";
import { AgentView, EntityView, LevelAnchor, OrderView, WalkAnchor } from "./views.ts";

// The messages of `GET S/live`. docs/protocol.md says what a client does with each.

export const Area = z
  .tuple([z.number(), z.number(), z.number(), z.number()])
  .describe("[left, top, right, bottom], in tiles, edges included.");
export type Area = z.infer<typeof Area>;

const WatchedMap = Name.optional().describe(
  "Watch only this one of the world's `maps`. With none, an area is on the player's map, or else on the first.",
);

export const TicketResult = z.object({ ticket: z.string().describe("Opens one socket, within ten seconds.") });
export type TicketResult = z.infer<typeof TicketResult>;

export const LiveQuery = z.strictObject({
  ticket: z.string().optional().describe("From `POST .../tickets`, in place of the key or a token."),
  area: Area.optional(),
  map: WatchedMap,
  events: z.boolean().optional().describe("False leaves events out, for a client that only draws."),
  epoch: Name.optional().describe("To resume: the `epoch` last seen."),
  seq: z.int().min(0).optional().describe("To resume: the `seq` last seen."),
});
export type LiveQuery = z.infer<typeof LiveQuery>;

/** An agent's position and needs are sent as start values and rates, so walking or growing hungry costs no bytes. */
export const LiveAgent = AgentView.omit({ needs: true })
  .extend({
    walk: WalkAnchor.nullable().describe("While there is one, read `at` and `facing` off it."),
    levels: named(LevelAnchor).describe("Read `needs` off these."),
  })
  .meta({ id: "LiveAgent" });
export type LiveAgent = z.infer<typeof LiveAgent>;

export const LiveScene = SceneView.omit({ t: true, usage: true, handlers: true });
export type LiveScene = z.infer<typeof LiveScene>;

export interface Changes<T extends { id: string }> {
  /** Forget these ids. */
  remove?: string[];
  /** Add these, or replace them whole. */
  put?: T[];
  /** Each field replaces the client's copy of that field, except `blackboard`, which is merged key by key. */
  patch?: (Partial<T> & { id: string })[];
}

const changes = <T extends z.ZodObject>(record: T) =>
  z
    .object({ remove: z.array(z.string()), put: z.array(record), patch: z.array(record.partial()) })
    .partial() as unknown as z.ZodType<Changes<z.infer<T> & { id: string }>>;

const stamp = {
  epoch: z.string().describe("Within one epoch, a `seq` always means the same event."),
  seq: z.int().describe("The scene's latest event, whether or not this socket is shown it."),
  durableSeq: z.int().describe("Events past it are provisional."),
  tick: z.int(),
  t: z.number(),
  running: z.boolean().describe("Time is following the wall clock, at `clock.speed`."),
};

export type Stamp = z.infer<z.ZodObject<typeof stamp>>;

export const Snapshot = z.object({
  type: z.literal("snapshot"),
  ...stamp,
  resumed: z.boolean().describe("`events` holds every event that the client missed."),
  player: z.string().nullable().describe("The token's player."),
  revision: z.string().describe("The world's ETag. When it changes, the map may have."),
  scene: LiveScene,
  agents: z.array(LiveAgent),
  entities: z.array(EntityView),
  orders: z.array(OrderView),
  events: z.array(SceneEvent),
});
export type Snapshot = z.infer<typeof Snapshot>;

export const Frame = z.object({
  type: z.literal("frame"),
  ...stamp,
  scene: LiveScene.partial().optional().describe("Each field replaces the one held."),
  agents: changes(LiveAgent).optional(),
  entities: changes(EntityView).optional(),
  orders: changes(OrderView).optional(),
  events: z.array(SceneEvent).optional(),
});
export type Frame = z.infer<typeof Frame>;

const MessageId = z.union([Name, z.int()]);

/** The `status` and `body` that the matching route would have given. */
export const CommandAnswer = z.object({
  type: z.literal("answer"),
  id: MessageId,
  status: z.int(),
  body: Data.optional(),
});
export type CommandAnswer = z.infer<typeof CommandAnswer>;

/** A move was too fast. The player is still at `at`. */
export const Correction = z.object({ type: z.literal("correction"), at: Point });
export type Correction = z.infer<typeof Correction>;

/** An error that is not the answer to a command. If the socket is then closed, its code is 4000 + `status`. */
export const SocketError = z.object({ type: z.literal("error"), status: z.int(), detail: z.string() });
export type SocketError = z.infer<typeof SocketError>;

/** The client echoes this message, to show that it has read everything before it. */
export const Probe = z.strictObject({ type: z.literal("probe"), id: Name });
export type Probe = z.infer<typeof Probe>;

export const ServerMessage = z.discriminatedUnion("type", [
  Snapshot,
  Frame,
  CommandAnswer,
  Correction,
  SocketError,
  Probe,
  z.object({ type: z.literal("pong") }),
]);
export type ServerMessage = z.infer<typeof ServerMessage>;

export const CLIENT_MESSAGES = {
  command: z.strictObject({
    type: z.literal("command"),
    id: MessageId,
    command: (z.unknown() as z.ZodType<Command, Command>).describe("Any command but `updateWorld` and `loadSave`."),
    idempotencyKey: z.string().min(1).optional(),
  }),
  move: z.strictObject({
    type: z.literal("move"),
    at: Point,
    facing: Facing.optional(),
    player: Name.optional().describe("Whom the key's holder moves. A token moves its own."),
  }),
  watch: z.strictObject({ type: z.literal("watch"), area: Area.nullable(), map: WatchedMap }),
  probe: Probe,
  ping: z.strictObject({ type: z.literal("ping") }),
};
export type ClientMessage = z.infer<(typeof CLIENT_MESSAGES)[keyof typeof CLIENT_MESSAGES]>;
