import type { Keys } from "../text/data.ts";
import type { Editor } from "./editor.ts";
import { namesOf, namespaceNamedBy } from "./references.ts";

const MAX_IDS = 200;

/** The keys of a node whose expression gives a place or an id. */
const PLACES = "goTo look chase flee sit pickUp dropOff waitForService join useSlot despawn talk tell to of".split(" ");

/**
 * What a handler most likely means by a key, where that is not `interrupt.target`. Unlike that, `interruptTarget` faces
 * the way that a mark points.
 */
const IN_A_HANDLER: Record<string, string> = { look: "interruptTarget", to: "interrupt.source" };

/** The names that the value at `keys` may take. */
export function suggestionsFor(editor: Pick<Editor, "draft" | "sceneIds">, keys: Keys): string[] {
  const { world } = editor.draft;
  const key = String(keys.findLast((each) => typeof each === "string"));
  const namespace = namespaceNamedBy(key);
  if (namespace && namespace !== "ids") return namesOf(world, namespace);
  if (!namespace && !PLACES.includes(key)) return [];
  const ids = [...new Set([...namesOf(world, "ids"), ...editor.sceneIds()])].slice(0, MAX_IDS);
  return namespace || keys.at(-2) === "portal" ? ids : [IN_A_HANDLER[key] ?? "interrupt.target", ...ids];
}
