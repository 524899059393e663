import type { DirectoryObject } from "./objects/directory-object.ts";
import type { SceneObject } from "./objects/scene-object.ts";

/** The bindings, secrets and settings of wrangler.toml. */
export interface Env {
  SCENES: DurableObjectNamespace<SceneObject>;
  DIRECTORY: DurableObjectNamespace<DirectoryObject>;
  /** One key, or several with commas between them while the first replaces the others. */
  TOWNSFOLK_KEY?: string;
  /** The origins whose pages may call, with commas between them. Any may, when it is not set. */
  TOWNSFOLK_ORIGINS?: string;
  /** "true" lets webhooks use plain http, for a receiver on the developer's own machine. */
  TOWNSFOLK_HTTP_WEBHOOKS?: string;
}

export const listIn = (setting = ""): string[] =>
  setting
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
