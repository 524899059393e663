import type { ScenePage } from "../../schemas/http.ts";
import type { TokenRequest, TokenResult } from "../../schemas/tokens.ts";
import type { PageOptions } from "./bodies.ts";
import type { CallOptions, ClientOptions } from "./options.ts";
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

  scenes(page?: PageOptions, options?: CallOptions): Promise<ScenePage> {
    return this.#root.at("v1", "scenes").get(page, options);
  }

  /** Makes a scoped token for a browser. It needs the key, so call it from your own server. */
  createToken(request: TokenRequest, options?: CallOptions): Promise<TokenResult> {
    return this.#root.at("v1", "tokens").post(request, options);
  }

  health(options?: CallOptions): Promise<{ ok: true }> {
    return this.#root.at("health").get({}, options);
  }
}
