import { fingerprint } from "../../src/core/hash.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { isRefusal } from "../core/failure.ts";
import { causeOf } from "../core/log.ts";
import type { SentWorld } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { FindWorld } from "./options.ts";

const ROLLED_BACK = "a rollback has undone the bundled world; the scene takes the next one that is deployed";

/** The engine's advice for an update that would drop data is to force it, which a deploy cannot do. */
function reasonFor(error: unknown): string {
  const loss = error instanceof Refusal && error.kind === "conflict" && error.errors[0];
  if (loss) return `${loss.path}: ${loss.message}; list it under \`renamed\`, with its new name or null`;
  return error instanceof Error ? error.message : causeOf(error).cause;
}

/** Gives a waking scene the world that is bundled now. A scene that was sent another world keeps it. */
export function updateBundledWorld(hosted: HostedScene, find: FindWorld): void {
  if (hosted.isSetAside) return;
  const keep = (error: unknown) => {
    hosted.bundleRefusal = reasonFor(error);
    const fields = { ...causeOf(error), cause: hosted.bundleRefusal };
    hosted.log.error("the scene keeps its old world, as the bundled one was refused", fields);
  };
  let world: SentWorld | undefined;
  try {
    world = find(hosted.header.id);
  } catch (error) {
    // A template is the user's own code, and its fault must not keep the scene from waking.
    keep(error);
  }
  if (!world) return;
  hosted.hasBundledWorld = true;
  const isSame = world.source === hosted.world("source");
  try {
    if (hosted.header.bundled) {
      if (isSame) return;
      if (hosted.header.rolledBack === fingerprint(world.source)) hosted.bundleRefusal = ROLLED_BACK;
      else hosted.updateWorld(world, { bundled: true });
    } else if (isSame) {
      hosted.storeWorld(world, { ...hosted.header, bundled: true });
    }
  } catch (error) {
    if (!isRefusal(error)) throw error;
    keep(error);
  }
}
