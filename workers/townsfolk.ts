import type { Hono } from "hono";
import type { TokenRequest, TokenResult } from "../schemas/tokens.ts";
import { checkExtensions } from "../src/model/check-extensions.ts";
import type { Extensions } from "../src/model/extensions.ts";
import type { OrderHandlers } from "../src/standalone/order-handlers.ts";
import { mint } from "./access/tokens.ts";
import { type BundledWorlds, bundledWorldFinder } from "./core/bundled-worlds.ts";
import { forUser } from "./core/failure.ts";
import { checkHandlers, type EventHandlersOf, type HandlerOptions } from "./handlers/options.ts";
import type { SceneStub } from "./host/scene-stub.ts";
import { createApp } from "./http/app.ts";
import type { AppEnv } from "./http/serve-route.ts";
import { DirectoryObject } from "./objects/directory-object.ts";
import type { Env } from "./objects/env.ts";
import { platformOf } from "./objects/platform.ts";
import { SceneObject as BaseSceneObject } from "./objects/scene-object.ts";
import { type Locate, sceneStub } from "./objects/stubs.ts";

export { TownsfolkError } from "../src/client/error.ts";
export type { SceneStub } from "./host/scene-stub.ts";
export type { Env as TownsfolkEnv } from "./objects/env.ts";
export { sceneStub } from "./objects/stubs.ts";

export interface Townsfolk {
  /** The HTTP API and the inspector. Export it as the Worker, or mount it in your own app. */
  app: Hono<AppEnv>;
  /** Export both under these names, and bind them as `SCENES` and `DIRECTORY`. */
  SceneObject: new (
    ctx: DurableObjectState,
    env: Env,
  ) => BaseSceneObject;
  DirectoryObject: typeof DirectoryObject;
  /** Makes a scoped token for a browser, as `POST /v1/tokens` does. */
  createToken(env: Pick<Env, "TOWNSFOLK_KEY">, request: TokenRequest): Promise<TokenResult>;
  /** Like `sceneStub`, with the hint that `locate` gives. */
  scene(env: Pick<Env, "SCENES">, id: string): SceneStub;
}

/** By the event's type, or a pattern such as "interrupt.*" or "*". */
export type EventHandlers<E = Env> = EventHandlersOf<E, SceneStub>;

/** `E` is the Worker's bindings, which handlers get as `env`. */
export interface TownsfolkOptions<E = Env> extends Extensions, BundledWorlds {
  orders?: OrderHandlers<E, SceneStub>;
  events?: EventHandlers<E>;
  /** How many calls of handlers one unwatched scene may make in a day. The default is 10,000. */
  handlerCallsPerDay?: number;
  /** Where a scene's object should be made. It counts only the first time that an id is used. */
  locate?: Locate;
}

/** Gives the Hono app to export or mount, and the Durable Object classes to export beside it. */
export function townsfolk<E = Env>(options: TownsfolkOptions<E> = {}): Townsfolk {
  const { worlds, templates, files, orders, events, handlerCallsPerDay, locate, ...extensions } = options;
  const handlers = { orders, events, callsPerDay: handlerCallsPerDay } as HandlerOptions;
  const bundledWorld = bundledWorldFinder({ worlds, templates, files }, extensions);
  checkExtensions(extensions);
  checkHandlers(handlers);

  class SceneObject extends BaseSceneObject {
    constructor(ctx: DurableObjectState, env: Env) {
      super(ctx, env, { extensions, bundledWorld, handlers: { ...handlers, env } }, platformOf(ctx, env, locate));
    }
  }

  return {
    app: createApp(locate),
    SceneObject,
    DirectoryObject,
    createToken: (env, request) => forUser(() => mint(env, request)),
    scene: (env, id) => sceneStub(env.SCENES, id, locate?.(id)),
  };
}
