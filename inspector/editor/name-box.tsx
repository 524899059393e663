import type { Json } from "../../schemas/common.ts";
import type { Keys } from "../text/data.ts";
import { TEXT } from "../text/notation.ts";
import { ValueBox } from "../ui/value-box.tsx";
import type { Editor } from "./editor.ts";
import { renameKey } from "./rename.ts";

/** Renames the last of `keys`, along with its uses. */
export function NameBox({ editor: { draft }, keys, id }: { editor: Editor; keys: Keys; id?: string }) {
  const old = String(keys.at(-1));

  function rename(name: Json = old): void {
    if (name !== old) draft.change(renameKey(draft.world, keys, String(name), draft.runningWorld));
  }

  return <ValueBox id={id} label={id ? undefined : `Name of ${old}`} value={old} notation={TEXT} onCommit={rename} />;
}
