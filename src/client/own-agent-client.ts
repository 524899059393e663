import type { OwnAgent } from "../../schemas/http.ts";
import type { AgentView } from "../../schemas/views.ts";
import { AgentRoutes } from "./agent-client.ts";
import type { WorldDocument } from "./bodies.ts";
import type { CallOptions } from "./options.ts";
import { SceneRoutes } from "./scene-routes.ts";

/** An agent that lives in its own Durable Object. `delete` removes the whole object. */
export class OwnAgentClient extends AgentRoutes {
  /** The agent's private scene, which stays in place while the agent travels. */
  readonly scene = new SceneRoutes(this.resource, this.resource.at("scene"), this.resource.at("world"));

  /** `force` deletes the object even if the agent is leaving it and cannot be handed over. */
  override delete({ force, ...options }: CallOptions & { force?: boolean } = {}): Promise<void> {
    return this.resource.delete({ force: force || undefined }, options);
  }

  /** Creates the agent, or updates its world live. `force` also replaces the agent, even if that drops data. */
  put(
    own: Omit<OwnAgent, "world"> & { world: WorldDocument | string },
    { force, ...options }: CallOptions & { force?: boolean } = {},
  ): Promise<AgentView> {
    return this.resource.put(own, { ...options, query: { force: force || undefined } });
  }
}
