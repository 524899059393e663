import type { Point } from "../../schemas/common.ts";
import type { GroupResult, SceneChange, SceneView, WorldResult } from "../../schemas/http.ts";
import type { AgentPage, EntityView, InterruptsView, PathView } from "../../schemas/views.ts";
import { AgentClient } from "./agent-client.ts";
import type { BlockedCells, Body, PageOptions, WorldDocument } from "./bodies.ts";
import { EntityClient } from "./entity-client.ts";
import type { CallOptions } from "./options.ts";
import { SimulationClient } from "./simulation-client.ts";

export interface PutWorldOptions extends CallOptions {
  /** Update even if that drops data. */
  force?: boolean;
  /** Report what would happen, and change nothing. */
  dryRun?: boolean;
  /** An `etag` from `put` or `source`: refused with 412 if the world has been changed since. */
  ifMatch?: string | null;
}

/** The routes of one scene. */
export class SceneClient extends SimulationClient {
  agent(id: string): AgentClient {
    return new AgentClient(this.resource.at("agents", id));
  }

  entity(id: string): EntityClient {
    return new EntityClient(this.resource.at("entities", id));
  }

  get(options?: CallOptions): Promise<SceneView> {
    return this.resource.get({}, options);
  }

  /** Creates the scene, or updates it live. Text may be YAML or JSON. */
  async put(
    world: WorldDocument | string,
    { force, dryRun, ifMatch, ...options }: PutWorldOptions = {},
  ): Promise<WorldResult & { etag: string | null }> {
    const answer = await this.resource.send("PUT", {
      ...options,
      ...(typeof world === "string" ? { text: world } : { body: world }),
      query: { force: force || undefined, dryRun: dryRun || undefined },
      headers: ifMatch ? { "If-Match": ifMatch } : {},
    });
    return { ...this.resource.parse<WorldResult>(answer), etag: answer.headers.get("ETag") };
  }

  patch(change: SceneChange, options?: CallOptions): Promise<SceneView> {
    return this.resource.patch(change, options);
  }

  delete(options?: CallOptions): Promise<void> {
    return this.resource.delete({}, options);
  }

  /** The world as it was sent. */
  world(options?: CallOptions): Promise<WorldDocument> {
    return this.resource.at("world").get({}, options);
  }

  /** The world's text, comments and all. */
  async source(options?: CallOptions): Promise<{ text: string; etag: string | null }> {
    const { text, headers } = await this.resource
      .at("world")
      .send("GET", { ...options, headers: { Accept: "text/plain" } });
    return { text, etag: headers.get("ETag") };
  }

  agents(page?: PageOptions, options?: CallOptions): Promise<AgentPage> {
    return this.resource.at("agents").get(page, options);
  }

  async entities(options?: CallOptions): Promise<EntityView[]> {
    return (await this.resource.at("entities").get<{ entities: EntityView[] }>({}, options)).entities;
  }

  /** The active interrupts, and the history of offers. */
  interrupts(options?: CallOptions): Promise<InterruptsView> {
    return this.resource.at("interrupts").get({}, options);
  }

  /** Offers an interrupt to the listed `agents`, or to those `near` a place. */
  async offer(offer: Body<"offerToGroup">, options?: CallOptions): Promise<GroupResult["results"]> {
    return (await this.resource.at("interrupts").post<GroupResult>(offer, options)).results;
  }

  /** Signals every agent. */
  signal(signal: Body<"signal">, options?: CallOptions): Promise<void> {
    return this.resource.at("signals").post(signal, options);
  }

  noise(noise: Body<"noise">, options?: CallOptions): Promise<void> {
    return this.resource.at("noises").post(noise, options);
  }

  /** Null when the world has no map. */
  map(options?: CallOptions): Promise<BlockedCells> {
    return this.resource.at("map").get({}, options);
  }

  path(from: Point, to: Point, options?: CallOptions): Promise<PathView> {
    return this.resource.at("path").get({ from, to }, options);
  }
}
