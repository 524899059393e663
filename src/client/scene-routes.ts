import type { WrittenPoint } from "../../schemas/common.ts";
import type { EventPage } from "../../schemas/events.ts";
import type { FactQuery, FactResult, FactView } from "../../schemas/facts.ts";
import type { HistoryView, Replayed, Rollback, SpanQuery } from "../../schemas/history.ts";
import type { MapView, RollbackResult, SaveResult, SceneChange, SceneView, WorldResult } from "../../schemas/http.ts";
import type { Snapshot } from "../../schemas/live.ts";
import type { Save } from "../../schemas/save.ts";
import type { EntityView, InterruptsView, OrderView, PathView } from "../../schemas/views.ts";
import type { WebhookList, WebhookStatus } from "../../schemas/webhook.ts";
import type { Recording } from "../standalone/recording.ts";
import type { Body, EventOptions, WorldDocument } from "./bodies.ts";
import { EntityClient } from "./entity-client.ts";
import { Live, type LiveOptions } from "./live/live.ts";
import type { CallOptions, ReadOptions } from "./options.ts";
import type { Resource } from "./resource.ts";

export interface PutWorldOptions extends CallOptions {
  /** Update even if that drops data. */
  force?: boolean;
  /** Report what would happen, and change nothing. */
  dryRun?: boolean;
  /** An `etag` from `put` or `source`: refused with 412 if the world has been changed since. */
  ifMatch?: string | null;
}

/** The routes of a scene, whether it is shared or private to one agent. */
export class SceneRoutes {
  /** For an agent's private scene, `resource` is the agent's path, so the summary and the world have other paths. */
  constructor(
    protected readonly resource: Resource,
    private readonly summary = resource,
    private readonly worldTarget = resource,
  ) {}

  get(options?: ReadOptions): Promise<SceneView & Replayed> {
    return this.summary.get({}, options);
  }

  /** Creates the scene, or updates it live. Text may be YAML or JSON. */
  async put(
    world: WorldDocument | string,
    { force, dryRun, ifMatch, ...options }: PutWorldOptions = {},
  ): Promise<WorldResult & { etag: string | null }> {
    const answer = await this.worldTarget.send("PUT", {
      ...options,
      ...(typeof world === "string" ? { text: world } : { body: world }),
      query: { force: force || undefined, dryRun: dryRun || undefined },
      headers: ifMatch ? { "If-Match": ifMatch } : {},
    });
    return { ...this.resource.parse<WorldResult>(answer), etag: answer.headers.get("ETag") };
  }

  patch(change: SceneChange, options?: CallOptions): Promise<SceneView> {
    return this.summary.patch(change, options);
  }

  /** The world as it was sent. */
  world(options?: ReadOptions): Promise<WorldDocument> {
    return this.resource.at("world").get({}, options);
  }

  /** The world's text, comments and all. */
  async source({ at, ...options }: ReadOptions = {}): Promise<{ text: string; etag: string | null }> {
    const { text, headers } = await this.resource
      .at("world")
      .send("GET", { ...options, query: { at }, headers: { Accept: "text/plain" } });
    return { text, etag: headers.get("ETag") };
  }

  entity(id: string): EntityClient {
    return new EntityClient(this.resource.at("entities", id));
  }

  async entities(options?: ReadOptions): Promise<EntityView[]> {
    return (await this.resource.at("entities").get<{ entities: EntityView[] }>({}, options)).entities;
  }

  /** The active interrupts, and the history of offers. */
  interrupts(options?: ReadOptions): Promise<InterruptsView & Replayed> {
    return this.resource.at("interrupts").get({}, options);
  }

  noise(noise: Body<"noise">, options?: CallOptions): Promise<void> {
    return this.resource.at("noises").post(noise, options);
  }

  /** Makes a fact, and gives the agents that learned it. */
  fact(fact: Body<"fact">, options?: CallOptions): Promise<FactResult> {
    return this.resource.at("facts").post(fact, options);
  }

  /** The facts that have not faded, the newest first. */
  async facts(query?: FactQuery, options?: ReadOptions): Promise<FactView[]> {
    return (await this.resource.at("facts").get<{ facts: FactView[] }>(query, options)).facts;
  }

  /** Withdraws the facts of a kind from the whole scene. */
  forget(facts: Body<"forget">, options?: CallOptions): Promise<void> {
    return this.resource.at("facts").delete(facts, options);
  }

  /** Drops all relations and facts about a player, present or not. */
  forgetPlayer(player: string, options?: CallOptions): Promise<void> {
    return this.resource.at("players", player).delete({}, options);
  }

  /** The first map, or the one of that `name`. Null when the world has no map. */
  map({ name, ...options }: ReadOptions & { name?: string } = {}): Promise<MapView> {
    return this.resource.at("map").get({ name }, options);
  }

  /** `from` is on `map`, by default the first, and `to` is on `toMap`, by default the same. */
  path(
    from: WrittenPoint,
    to: WrittenPoint,
    { map, toMap, ...options }: ReadOptions & { map?: string; toMap?: string } = {},
  ): Promise<PathView & Replayed> {
    return this.resource.at("path").get({ from, to, map, toMap }, options);
  }

  /** Opens a socket, and mirrors what it sends. */
  live(options?: LiveOptions): Live {
    return new Live(this.resource, options);
  }

  /** Advances time, in either clock mode. */
  advance(seconds: number, options?: CallOptions): Promise<SceneView> {
    return this.resource.at("advance").post({ seconds }, options);
  }

  /** The latest events, or with `from` or `to` a page of those of any time that history keeps. */
  events(query?: EventOptions, options?: CallOptions): Promise<EventPage & Replayed> {
    return this.resource.at("events").get(query, options);
  }

  /** The orders that wait for the game. */
  async orders(options?: ReadOptions): Promise<OrderView[]> {
    return (await this.resource.at("orders").get<{ orders: OrderView[] }>({}, options)).orders;
  }

  /** Refused with 409 if the order has already ended. */
  report(order: string, report: Body<"report">, options?: CallOptions): Promise<OrderView> {
    return this.resource.at("orders", order).post(report, options);
  }

  save(options?: CallOptions): Promise<Save> {
    return this.resource.at("save").get({}, options);
  }

  loadSave(save: Body<"loadSave">, options?: CallOptions): Promise<SaveResult> {
    return this.resource.at("save").put(save, options);
  }

  /** How far back the scene can be read and rolled back. */
  history(options?: CallOptions): Promise<HistoryView> {
    return this.resource.at("history").get({}, options);
  }

  /** The whole scene as it was at scene time `at`, in the form that a socket sends. */
  snapshot(at: number, options?: CallOptions): Promise<Snapshot & Replayed> {
    return this.resource.at("snapshot").get({}, { ...options, at });
  }

  /** A part of the past, for `createScene(world).replay`. */
  recording(span?: SpanQuery, options?: CallOptions): Promise<Required<Recording> & Replayed> {
    return this.resource.at("recording").get(span, options);
  }

  /** Puts the scene back as it was at scene time `to`, or undoes an earlier rollback. */
  rollback(rollback: Rollback, options?: CallOptions): Promise<RollbackResult> {
    return this.resource.at("rollback").post(rollback, options);
  }

  /** The delivery status of each webhook. */
  async webhooks(options?: CallOptions): Promise<WebhookStatus[]> {
    return (await this.resource.at("webhooks").get<WebhookList>({}, options)).webhooks;
  }
}
