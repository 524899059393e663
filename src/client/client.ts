import type { OwnAgentPage, ScenePage } from "../../schemas/http.ts";
import type { TokenRequest, TokenResult } from "../../schemas/tokens.ts";
import type { WebhookSecret, WebhookSecretQuery } from "../../schemas/webhook.ts";
import type { ListOptions } from "./bodies.ts";
import type { CallOptions, ClientOptions } from "./options.ts";
import { OwnAgentClient } from "./own-agent-client.ts";
import { Resource } from "./resource.ts";
import { SceneClient } from "./scene-client.ts";
import { Transport } from "./transport.ts";

/** A Townsfolk server. Nothing is sent until a call is made. */
export class TownsfolkClient {
  readonly #root: Resource;

  constructor(options: ClientOptions) {
    this.#root = new Resource(new Transport(options));
  }

  scene(id: string): SceneClient {
    return new SceneClient(this.#root.at("v1", "scenes", id));
  }

  scenes(page?: ListOptions, options?: CallOptions): Promise<ScenePage> {
    return this.#root.at("v1", "scenes").get(page, options);
  }

  /** An agent that has its own Durable Object. For an agent in a scene, use `scene(id).agent(id)`. */
  agent(id: string): OwnAgentClient {
    return new OwnAgentClient(this.#root.at("v1", "agents", id));
  }

  /** Lists the agents that have their own Durable Object, including those that are away in a scene. */
  agents(page?: ListOptions, options?: CallOptions): Promise<OwnAgentPage> {
    return this.#root.at("v1", "agents").get(page, options);
  }

  /** Makes a scoped token for a browser. It needs the key, so call it from your own server. */
  createToken(request: TokenRequest, options?: CallOptions): Promise<TokenResult> {
    return this.#root.at("v1", "tokens").post(request, options);
  }

  /** The secret that signs webhooks, or with `url` the secret of an address that has its own. */
  webhookSecret({ url, ...options }: WebhookSecretQuery & CallOptions = {}): Promise<WebhookSecret> {
    return this.#root.at("v1", "webhook-secret").get({ url }, options);
  }

  health(options?: CallOptions): Promise<{ ok: true }> {
    return this.#root.at("health").get({}, options);
  }
}
