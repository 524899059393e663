import type { BatchOptions, BatchResult } from "../../schemas/batch.ts";
import type { Command } from "../../schemas/commands.ts";
import type { Replayed } from "../../schemas/history.ts";
import type { GroupResult } from "../../schemas/http.ts";
import type { AgentPage } from "../../schemas/views.ts";
import { AgentClient } from "./agent-client.ts";
import type { Body, PageOptions } from "./bodies.ts";
import type { CallOptions, ReadOptions } from "./options.ts";
import { SceneRoutes } from "./scene-routes.ts";

/** A scene that many agents share. */
export class SceneClient extends SceneRoutes {
  agent(id: string): AgentClient {
    return new AgentClient(this.resource.at("agents", id));
  }

  /** `force` deletes the scene even if agents who are leaving it cannot be handed over. */
  delete({ force, ...options }: CallOptions & { force?: boolean } = {}): Promise<void> {
    return this.resource.delete({ force: force || undefined }, options);
  }

  agents(page?: PageOptions, options?: ReadOptions): Promise<AgentPage & Replayed> {
    return this.resource.at("agents").get(page, options);
  }

  /** Offers an interrupt to the listed `agents`, or to those `near` a place. */
  async offer(offer: Body<"offerToGroup">, options?: CallOptions): Promise<GroupResult["results"]> {
    return (await this.resource.at("interrupts").post<GroupResult>(offer, options)).results;
  }

  /** Applies all of the commands in one commit, or none if one is refused. Gives the result of each, or null. */
  async batch(commands: Command[], { views, ...options }: BatchOptions & CallOptions = {}): Promise<unknown[]> {
    return (await this.resource.at("commands").post<BatchResult>({ commands, views }, options)).results;
  }

  /** Signals every agent. */
  signal(signal: Body<"signal">, options?: CallOptions): Promise<void> {
    return this.resource.at("signals").post(signal, options);
  }
}
