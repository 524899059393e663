import type { Hono } from "hono";
import type { TokenRequest, TokenResult } from "../schemas/tokens.ts";
import { own } from "../src/core/value.ts";
import { checkExtensions } from "../src/model/check-extensions.ts";
import type { Extensions } from "../src/model/extensions.ts";
import { type Files, withGivenFiles } from "../src/space/given-files.ts";
import { mint } from "./access/tokens.ts";
import { forUser } from "./core/failure.ts";
import type { SentWorld } from "./core/protocol.ts";
import { checkSceneId } from "./core/scene-id.ts";
import { sentWorld } from "./core/sent-world.ts";
import { createApp } from "./http/app.ts";
import type { AppEnv } from "./http/serve-route.ts";
import { DirectoryObject } from "./objects/directory-object.ts";
import type { Env } from "./objects/env.ts";
import { SceneObject as BaseSceneObject } from "./objects/scene-object.ts";

export { TownsfolkError } from "../src/client/error.ts";
export type { Env as TownsfolkEnv } from "./objects/env.ts";
export { type SceneStub, sceneStub } from "./objects/scene-stub.ts";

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
}

export type TownsfolkOptions = Extensions & {
  /** Worlds by scene id, as documents or as YAML or JSON text. Each scene is created on its first use. */
  worlds?: Record<string, string | object>;
  /** The map files that those worlds name, by path. */
  files?: Files;
};

/** Gives the Hono app to export or mount, and the Durable Object classes to export beside it. */
export function townsfolk({ worlds = {}, files, ...extensions }: TownsfolkOptions = {}): Townsfolk {
  checkExtensions(extensions);
  for (const id of Object.keys(worlds)) checkSceneId(id, "worlds");

  function bundledWorld(id: string): SentWorld | undefined {
    const world = own(worlds, id);
    return world === undefined ? undefined : sentWorld(withGivenFiles(world, files));
  }

  class SceneObject extends BaseSceneObject {
    constructor(ctx: DurableObjectState, env: Env) {
      super(ctx, env, { extensions, bundledWorld });
    }
  }

  return {
    app: createApp(),
    SceneObject,
    DirectoryObject,
    createToken: (env, request) => forUser(() => mint(env, request)),
  };
}
