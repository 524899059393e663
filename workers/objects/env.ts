import type { Settings } from "../core/settings.ts";
import type { DirectoryObject } from "./directory-object.ts";
import type { SceneObject } from "./scene-object.ts";

/** The bindings, secrets and variables of wrangler.toml. */
export interface Env extends Settings {
  SCENES: DurableObjectNamespace<SceneObject>;
  DIRECTORY: DurableObjectNamespace<DirectoryObject>;
}
