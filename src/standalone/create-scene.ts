import type { WorldDocument } from "../author/define-world.ts";
import { bakeWorld } from "../bake/bake-world.ts";
import { Refusal } from "../core/refusal.ts";
import { checkExtensions } from "../model/check-extensions.ts";
import type { Extensions } from "../model/extensions.ts";
import { type Files, withGivenFiles } from "../space/given-files.ts";
import { loadWorld } from "../world/load.ts";
import { Scene, type SceneOptions } from "./scene.ts";

const FILE_NAME = /^[^\s{]+\.(ya?ml|json|ts)$/i;

/**
 * Starts a world, given as a document or as YAML or JSON, in this process. Time moves only on `advance`.
 * Throws a `Refusal` with all of the world's errors.
 */
export function createScene<Env>(
  world: WorldDocument | string | Uint8Array,
  {
    files,
    keepEvents,
    record,
    now,
    orders,
    env,
    id,
    ...extensions
  }: Extensions & SceneOptions<Env> & { files?: Files } = {},
): Scene {
  if (typeof world === "string" && FILE_NAME.test(world)) {
    throw Refusal.invalid([{ path: "", message: `createScene reads no files; give it the contents of ${world}` }]);
  }
  checkExtensions(extensions);
  const loaded = withGivenFiles(world, files, (whole) => loadWorld(bakeWorld(whole), extensions));
  return new Scene(loaded, { keepEvents, record, now, orders, env, id });
}
