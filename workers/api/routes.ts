import type { z } from "zod";
import { Batch, BatchResult } from "../../schemas/batch.ts";
import { COMMANDS, type Command, type CommandType } from "../../schemas/commands.ts";
import { EventPage } from "../../schemas/events.ts";
import { FactList, FactQuery, FactResult, Forget } from "../../schemas/facts.ts";
import {
  AtQuery,
  HistoryView,
  HostedRecording,
  Replayed,
  Rollback,
  SnapshotQuery,
  SpanQuery,
  TimelinePage,
  TimelineQuery,
} from "../../schemas/history.ts";
import * as http from "../../schemas/http.ts";
import { Snapshot } from "../../schemas/live.ts";
import { Save } from "../../schemas/save.ts";
import * as views from "../../schemas/views.ts";
import { WebhookList } from "../../schemas/webhook.ts";
import { Why } from "../../schemas/why.ts";
import { World } from "../../schemas/world.ts";
import { validate } from "../../src/document/validate.ts";
import { scopeOfCommand, scopeOfRead } from "../access/scopes.ts";
import type { Ask, PastRead, Read } from "../core/protocol.ts";
import type { Method, Operation, Route } from "./route.ts";

type Line = `${Method} ${string}`;
type More<Query extends z.ZodObject> = Omit<Route<Query>, "name" | "method" | "path" | "summary">;

function route<Query extends z.ZodObject>(name: string, line: Line, summary: string, more: More<Query>): Route {
  const [method, path] = line.split(" ") as [Method, string];
  return { name, method, path, summary, ...more };
}

/** A route that reads. The read is made from the route's query, and the agent or entity in its path. */
const reads = (of: Read["of"], answer: z.ZodType, query?: z.ZodObject): More<z.ZodObject> => ({
  answer,
  query,
  scope: scopeOfRead(of),
  ask({ params, query: { at, ...query } }) {
    const read = { of, id: params.agent ?? params.entity, ...query } as Read;
    return at === undefined ? { type: "read", read } : past({ of: "moment", at: at as number, read });
  },
});

/** The same, for a route that also reads the past, with `?at=`. */
const readsAt = (of: Read["of"], answer: z.ZodType, query?: z.ZodObject) =>
  reads(of, answer, query?.extend(AtQuery.shape) ?? AtQuery);

const past = (read: PastRead): Ask => ({ type: "readPast", read });

/** A route that sends a command, whose fields are the path parameters, query and body of the same names. */
function sends(type: CommandType, more: Partial<Operation> = {}): More<z.ZodObject> {
  return {
    body: (COMMANDS[type].shape as { body?: z.ZodType }).body,
    command: type,
    scope: scopeOfCommand(type),
    ...more,
    ask: ({ params: { scene: _, ...ids }, query, body }) => ({
      type: "command",
      command: { type, ...ids, ...query, ...(body !== undefined && { body }) } as Command,
    }),
  };
}

/**
 * The content type to answer with if the client wants the world's source text, comments and all; otherwise undefined.
 */
export const sourceTypeFor = (accept = "") =>
  /yaml/i.test(accept) ? "application/yaml" : /^text\/plain/i.test(accept) ? "text/plain; charset=utf-8" : undefined;

export const S = "/v1/scenes/:scene";
export const A = `${S}/agents/:agent`;
const E = `${S}/entities/:entity`;
const agent = { answer: views.AgentView };
const entity = { answer: views.EntityView };
const accepted = { status: 202 } as const;

// biome-ignore format: a table reads best with one route to a line
export const SCENE_ROUTES: Route[] = [
  route("putWorld", `PUT ${S}`, "Create a scene from a world, or update it live", {
    query: http.WorldQuery, body: World, document: "world", answer: http.WorldResult, creates: true,
    ask: ({ body, text, query, header }) => ({
      type: "putWorld", world: { json: JSON.stringify(body), source: text }, ifMatch: header("If-Match"), ...query,
    }),
  }),
  route("getScene", `GET ${S}`, "Read a scene", readsAt("scene", http.SceneView)),
  route("patchScene", `PATCH ${S}`, "Change shared values, interrupt settings or the clock", {
    body: http.SceneChange, answer: http.SceneView, command: "patchScene",
    ask: ({ body }) => ({ type: "patchScene", change: validate(http.SceneChange, body) }),
  }),
  route("deleteScene", `DELETE ${S}`, "Delete a scene", { query: http.DeleteQuery, ask: ({ query }) => ({ type: "delete", ...query }) }),
  route("getWorld", `GET ${S}/world`, "Read the world as it was sent", {
    query: AtQuery, answer: World,
    ask({ header, query: { at } }) {
      const as = sourceTypeFor(header("Accept")) ? "source" : "json";
      return at === undefined ? { type: "getWorld", as } : past({ of: "world", at, as });
    },
  }),
  route("advance", `POST ${S}/advance`, "Move time on", {
    body: http.Advance, answer: http.SceneView,
    ask: ({ body }) => ({ type: "advance", ...validate(http.Advance, body) }),
  }),
  route("batch", `POST ${S}/commands`, "Apply several commands, all or none", {
    body: Batch, answer: BatchResult,
    ask: ({ body }) => ({ type: "batch", ...validate(Batch, body) }),
  }),
  route("getSave", `GET ${S}/save`, "Export a save", reads("save", Save)),
  route("loadSave", `PUT ${S}/save`, "Load a save", sends("loadSave", { document: "save", answer: http.SaveResult })),
  route("listEvents", `GET ${S}/events`, "Read recent events, or those of a time in the past", {
    query: http.EventQuery, answer: EventPage, scope: scopeOfRead("events"),
    ask: ({ query }) => (query.from ?? query.to) === undefined ? { type: "read", read: { of: "events", ...query } } : past({ of: "events", ...query }),
  }),
  route("getHistory", `GET ${S}/history`, "Read how far back history goes", { answer: HistoryView, ask: () => past({ of: "history" }) }),
  route("getSnapshot", `GET ${S}/snapshot`, "Read the whole scene at a moment, as a socket's snapshot has it", {
    query: SnapshotQuery, answer: Snapshot.extend(Replayed.shape), ask: ({ query }) => past({ of: "snapshot", ...query }),
  }),
  route("getRecording", `GET ${S}/recording`, "Export a time in the past, to replay", {
    query: SpanQuery, answer: HostedRecording, ask: ({ query }) => past({ of: "recording", ...query }),
  }),
  route("rollback", `POST ${S}/rollback`, "Put the scene back as it was", {
    body: Rollback, answer: http.RollbackResult,
    ask: ({ body }) => ({ type: "rollback", ...validate(Rollback, body) }),
  }),
  route("getMap", `GET ${S}/map`, "Read a map's walls and terrain", readsAt("map", http.MapView, http.MapQuery)),
  route("getPath", `GET ${S}/path`, "Find the cheapest way between two points", readsAt("path", views.PathView, http.PathQuery)),
  route("listInterrupts", `GET ${S}/interrupts`, "Read active interrupts and the history", readsAt("interrupts", views.InterruptsView)),
  route("offerToGroup", `POST ${S}/interrupts`, "Offer an interrupt to several agents", sends("offerToGroup", { answer: http.GroupResult })),
  route("signalAll", `POST ${S}/signals`, "Signal every agent", sends("signal", { ...accepted, scope: undefined })),
  route("noise", `POST ${S}/noises`, "Make a noise", sends("noise", accepted)),
  route("listFacts", `GET ${S}/facts`, "Read the facts, with who knows each and who told them", readsAt("facts", FactList, FactQuery)),
  route("fact", `POST ${S}/facts`, "Make a fact, which its witnesses learn", sends("fact", { answer: FactResult })),
  route("forget", `DELETE ${S}/facts`, "Withdraw the facts of a kind", {
    ...sends("forget", { query: Forget, body: undefined }),
    ask: ({ query }) => ({ type: "command", command: { type: "forget", body: validate(Forget, query) } }),
  }),
  route("forgetPlayer", `DELETE ${S}/players/:player`, "Forget a player for good", sends("forgetPlayer")),
  route("listOrders", `GET ${S}/orders`, "Read the orders that wait for the game", readsAt("orders", http.OrderList)),
  route("listWebhooks", `GET ${S}/webhooks`, "Read how each webhook is doing", reads("webhooks", WebhookList)),
  route("report", `POST ${S}/orders/:order`, "Report on an order", sends("report", { answer: views.OrderView })),

  route("listAgents", `GET ${S}/agents`, "Page through the agents", readsAt("agents", views.AgentPage, http.PageQuery)),
  route("getAgent", `GET ${A}`, "Read an agent", readsAt("agent", views.AgentView)),
  route("putAgent", `PUT ${A}`, "Spawn or replace an agent", sends("putAgent", { ...agent, creates: true })),
  route("patchAgent", `PATCH ${A}`, "Change an agent's blackboard, needs, relations or place", sends("patchAgent", agent)),
  route("removeAgent", `DELETE ${A}`, "Remove an agent", sends("removeAgent")),
  route("why", `GET ${A}/why`, "Explain what an agent is doing", readsAt("why", Why)),
  route("getTimeline", `GET ${A}/timeline`, "Page back through what an agent did, and why", {
    query: TimelineQuery, answer: TimelinePage,
    ask: ({ params, query }) => past({ of: "timeline", id: params.agent, ...query }),
  }),
  route("pause", `PUT ${A}/pause`, "Hold an agent for a conversation", sends("pause", agent)),
  route("unpause", `DELETE ${A}/pause`, "End a pause", {
    ...sends("unpause", { ...agent, query: http.UnpauseQuery, body: http.UnpauseBody }),
    ask: ({ params, query, body }) => ({
      type: "command", command: { type: "unpause", agent: params.agent, ...validate(http.UnpauseBody, body ?? {}), ...query },
    }),
  }),
  route("offer", `POST ${A}/interrupts`, "Offer an interrupt", sends("offer", { answer: views.OfferResult })),
  route("cancelInterrupt", `DELETE ${A}/interrupt`, "Cancel an agent's interrupt", sends("cancelInterrupt")),
  route("signal", `POST ${A}/signals`, "Signal an agent", sends("signal", accepted)),
  route("answer", `POST ${A}/answers`, "Answer an agent's question", sends("answer", accepted)),
  route("elect", `POST ${A}/elections`, "Call an election", sends("elect", accepted)),
  route("travel", `POST ${A}/travel`, "Send an agent to another scene, or to its own object", sends("travel", accepted)),
  route("plug", `PUT ${A}/sockets/:socket`, "Plug a tree into a socket", sends("plug", agent)),
  route("unplug", `DELETE ${A}/sockets/:socket`, "Empty a socket", sends("unplug")),

  route("listEntities", `GET ${S}/entities`, "Read every entity", readsAt("entities", http.EntityList)),
  route("getEntity", `GET ${E}`, "Read an entity", readsAt("entity", views.EntityView)),
  route("putEntity", `PUT ${E}`, "Add or replace an entity or a player", sends("putEntity", { ...entity, creates: true })),
  route("patchEntity", `PATCH ${E}`, "Change an entity", sends("patchEntity", entity)),
  route("removeEntity", `DELETE ${E}`, "Remove an entity", sends("removeEntity")),
  route("pass", `POST ${E}/pass`, "Take a player through the portal that it stands at", sends("pass", { answer: views.Passage })),
  route("joinQueue", `PUT ${E}/queue/:customer`, "Join a service point's queue", sends("joinQueue", entity)),
  route("leaveQueue", `DELETE ${E}/queue/:customer`, "Leave a service point's queue", sends("leaveQueue")),
];
