import type { AgentView } from "../../schemas/views.ts";
import { AgentRoutes } from "./agent-client.ts";
import type { Body, WorldDocument } from "./bodies.ts";
import type { CallOptions } from "./options.ts";
import { SceneRoutes } from "./scene-routes.ts";

export interface OwnAgent {
  /** Text may be YAML or JSON. */
  world: WorldDocument | string;
  agent: Body<"putAgent">;
  /** The scene whose cap it counts against. */
  home?: string;
}

/** An agent that lives in an object of its own. `delete` removes the whole object. */
export class OwnAgentClient extends AgentRoutes {
  /** The scene of one that it lives in, which outlasts its travels. */
  readonly scene = new SceneRoutes(this.resource, this.resource.at("scene"), this.resource.at("world"));

  /** Creates it, or updates it live. `force` updates even if that drops data. */
  put(own: OwnAgent, { force, ...options }: CallOptions & { force?: boolean } = {}): Promise<AgentView> {
    return this.resource.put(own, { ...options, query: { force: force || undefined } });
  }
}
