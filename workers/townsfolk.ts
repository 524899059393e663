import { own } from "../src/core/value.ts";
import { readDocument } from "../src/document/read.ts";
import type { Extensions } from "../src/model/extensions.ts";
import type { Env } from "./env.ts";
import type { SentWorld } from "./host/protocol.ts";
import { createApp } from "./http/app.ts";
import { DirectoryObject } from "./objects/directory-object.ts";
import { SceneObject as BaseSceneObject } from "./objects/scene-object.ts";

export type TownsfolkOptions = Extensions & {
  /** Worlds by scene id, as documents or as YAML or JSON text. Each scene is created on its first use. */
  worlds?: Record<string, string | object>;
};

/** Gives the Hono app to export or mount, and the Durable Object classes to export beside it. */
export function townsfolk({ worlds = {}, ...extensions }: TownsfolkOptions = {}) {
  function bundledWorld(id: string): SentWorld | undefined {
    const world = own(worlds, id);
    if (world === undefined) return undefined;
    if (typeof world !== "string") return { json: JSON.stringify(world), source: JSON.stringify(world, null, 2) };
    // Every wake compares the source, and only a changed one needs to be read.
    return {
      source: world,
      get json() {
        return JSON.stringify(readDocument(world));
      },
    };
  }

  const SceneObject: new (ctx: DurableObjectState, env: Env) => BaseSceneObject = class extends BaseSceneObject {
    constructor(ctx: DurableObjectState, env: Env) {
      super(ctx, env, { extensions, bundledWorld });
    }
  };

  return { app: createApp(), SceneObject, DirectoryObject };
}
