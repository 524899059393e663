import type { Json } from "../../schemas/common.ts";
import { entriesOf, type Keys, listOf, startsWith, valueAt, withValue } from "./data.ts";

/** In an insertion's `at` and in `to`, an index counts the list's items as they stand before the edit. */
export type BasicEdit =
  | { type: "set"; at: Keys; value: Json }
  | { type: "insert"; at: Keys; value: Json }
  | { type: "remove"; at: Keys }
  | { type: "rename"; at: Keys; name: string };

/** Puts the value at `at` in a new place, along with its comments and layout. */
export type Transfer =
  | { type: "move" | "copy"; at: Keys; to: Keys }
  /** Replaces the value with `wrapper`, and puts the value at `inner` within that. */
  | { type: "wrap"; at: Keys; wrapper: Json; inner: Keys };

export type Edit = BasicEdit | Transfer;

export const isTransfer = (edit: Edit): edit is Transfer => "to" in edit || "inner" in edit;

/** Rewrites a single value that stands for a list of one as that list. */
export const wrapInList = (at: Keys): Edit => ({ type: "wrap", at, wrapper: [], inner: [0] });

/** Applies an edit to plain data. The text, once edited, must read as this result. */
export function editData(data: Json, edit: Edit): Json {
  if (isTransfer(edit)) return basicEditsOf(data, edit).reduce(editData, data);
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
  }
}

export function basicEditsOf(data: Json, edit: Transfer): BasicEdit[] {
  const value = valueAt(data, edit.at) as Json;
  if (edit.type === "wrap") return [{ type: "set", at: edit.at, value: withValue(edit.wrapper, edit.inner, value) }];
  const arrival: BasicEdit = { type: isItem(edit.to) ? "insert" : "set", at: destinationOf(edit), value };
  return edit.type === "move" ? [{ type: "remove", at: edit.at }, arrival] : [arrival];
}

/** Where the transferred value stands after the edit. */
export function destinationOf(edit: Transfer): Keys {
  if (edit.type === "wrap") return [...edit.at, ...edit.inner];
  return edit.type === "move" ? afterRemoval(edit.to, edit.at) : edit.to;
}

/** Each comment with the keys that its owner has after the edits. A copied owner's comments are doubled. */
export function ownersAfter<Comment extends { owner: Keys }>(comments: Comment[], edits: Edit[]): Comment[] {
  return comments.flatMap((comment) => {
    const owners = edits.reduce((all, edit) => all.flatMap((keys) => keysAfter(keys, edit)), [comment.owner]);
    return owners.map((owner) => ({ ...comment, owner }));
  });
}

/** Where the entry at `keys` stands after an edit: nowhere if it is removed, and in two places if it is copied. */
function keysAfter(keys: Keys, edit: Edit): Keys[] {
  const isInside = startsWith(keys, edit.at);
  const transferred = (transfer: Transfer) => [...destinationOf(transfer), ...keys.slice(edit.at.length)];
  switch (edit.type) {
    case "set":
      return [keys];
    case "insert":
      return [afterInsertion(keys, edit.at)];
    case "remove":
      return isInside ? [] : [afterRemoval(keys, edit.at)];
    case "rename":
      return [isInside ? keys.with(edit.at.length - 1, edit.name) : keys];
    case "move":
      return [isInside ? transferred(edit) : afterInsertion(afterRemoval(keys, edit.at), destinationOf(edit))];
    case "copy":
      return [afterInsertion(keys, edit.to), ...(isInside ? [transferred(edit)] : [])];
    case "wrap":
      // A member's key stays where it is, and only its value goes into the wrapper.
      return [isInside && (isItem(edit.at) || keys.length > edit.at.length) ? transferred(edit) : keys];
  }
}

const isItem = (keys: Keys) => typeof keys.at(-1) === "number";

const afterInsertion = (keys: Keys, item: Keys) => renumbered(keys, item, 1);

const afterRemoval = (keys: Keys, item: Keys) => (startsWith(keys, item) ? keys : renumbered(keys, item, -1));

/** Adds `change` to the index in `keys`, if `keys` leads through `item` or a later item of the same list. */
function renumbered(keys: Keys, item: Keys, change: number): Keys {
  const depth = item.length - 1;
  const index = keys[depth];
  const isLater = isItem(item) && typeof index === "number" && index >= Number(item[depth]);
  return isLater && startsWith(keys, item.slice(0, -1)) ? keys.with(depth, index + change) : keys;
}
