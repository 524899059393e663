import type { Json } from "../../schemas/common.ts";
import { entriesOf, type Keys, listOf, startsWith, valueAt, withValue } from "./data.ts";

/** The last key of an insertion, and of a move's `to`, is the index in its list as that stands before the edit. */
export type Edit =
  | { type: "set"; at: Keys; value: Json }
  | { type: "insert"; at: Keys; value: Json }
  | { type: "remove"; at: Keys }
  | { type: "rename"; at: Keys; name: string }
  | { type: "move"; at: Keys; to: Keys };

/** What an edit means, as data. */
export function editData(data: Json, edit: Edit): Json {
  const parentKeys = edit.at.slice(0, -1);
  const parent = valueAt(data, parentKeys);
  const key = edit.at.at(-1);
  const withParent = (value: Json) => withValue(data, parentKeys, value);
  switch (edit.type) {
    case "set":
      return withValue(data, edit.at, edit.value);
    case "insert":
      return withParent(listOf(parent).toSpliced(Number(key), 0, edit.value));
    case "remove":
      if (Array.isArray(parent)) return withParent(parent.toSpliced(Number(key), 1));
      return withParent(Object.fromEntries(entriesOf(parent).filter(([name]) => name !== key)));
    case "rename":
      return withParent(Object.fromEntries(entriesOf(parent).map(([name, v]) => [name === key ? edit.name : name, v])));
    case "move": {
      const value = valueAt(data, edit.at) as Json;
      return editData(editData(data, { type: "remove", at: edit.at }), { type: "insert", at: landing(edit), value });
    }
  }
}

/** Where a moved item ends up, now that the gap which it left has closed. */
export function landing({ at, to }: { at: Keys; to: Keys }): Keys {
  const depth = at.length - 1;
  const index = to[depth];
  const isBehind = startsWith(to, at.slice(0, -1)) && typeof index === "number" && index > Number(at[depth]);
  return isBehind ? to.with(depth, index - 1) : to;
}
