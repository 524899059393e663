import { type Keys, valueAt } from "../text/data.ts";
import { TEXT } from "../text/notation.ts";
import { ValueBox } from "../ui/value-box.tsx";
import type { Editor } from "./editor.ts";

/** Renames the last of `keys`. */
export function NameBox({ editor, keys, id }: { editor: Editor; keys: Keys; id?: string }) {
  const old = String(keys.at(-1));

  function rename(name: string): void {
    const renamed = keys.with(-1, name);
    if (name === old) return;
    if (valueAt(editor.draft.world, renamed) !== undefined) throw new Error("That name is taken.");
    editor.draft.change({ edits: [{ type: "rename", at: keys, name }], select: renamed });
  }

  const label = id ? undefined : `Name of ${old}`;
  return (
    <ValueBox id={id} label={label} value={old} notation={TEXT} onCommit={(name) => rename(String(name ?? old))} />
  );
}
