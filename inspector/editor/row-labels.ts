import type { Json } from "../../schemas/common.ts";
import { entriesOf, listOf, valueAt } from "../text/data.ts";
import { plain } from "../text/print.ts";
import { singular, titled } from "../ui/words.ts";
import { type ChildList, isOneText, type Row } from "./outline.ts";
import { holdsNodes, isA, kindOf, NODE_KEYS, propertiesOf, type Schema } from "./schema.ts";

const MAX_DETAIL_LENGTH = 200;

/** Where the singular of the key is not the word for what it holds. */
const NOUNS = new Map([
  ["on", "handler"],
  ["plug", "socket"],
]);

export const holdsOnlyNodes = (childList: ChildList) => !childList.isNamed && isA("Node", childList.item);

/** The word for one child of the list, such as "duty". */
export function nounOf(childList: ChildList): string {
  if (holdsOnlyNodes(childList)) return "node";
  // A list that the author named, such as `schedules.abby`, says nothing of its items.
  const key = childList.keys.length === 2 && !childList.isNamed ? "entries" : String(childList.keys.at(-1));
  return NOUNS.get(key) ?? singular(titled(key).toLowerCase());
}

const ownName = ({ value, position }: Row) =>
  position ? (valueAt(value, ["id"]) ?? valueAt(value, ["name"]) ?? valueAt(value, ["play"])) : undefined;

export function labelOf(row: Row): string {
  const { keys, position, parent } = row;
  const key = String(keys.at(-1) ?? "settings");
  if (!position) return parent ? key : titled(key);
  if (position.childList.isNamed) return key;
  if (isA("Node", row.schema)) return kindOf(row.value) ?? "node";
  return plain(ownName(row) ?? valueAt(row.value, ["on"]) ?? `${nounOf(position.childList)} ${position.index + 1}`);
}

/** A one-line summary of an object's keys that hold no nodes. The value of `lead` comes first, without its key. */
function brief(value: Json | undefined, properties: Record<string, Schema>, except: string[], lead?: string): string {
  return entriesOf(value)
    .filter(([key]) => !except.includes(key) && !(Object.hasOwn(properties, key) && holdsNodes(properties[key] ?? {})))
    .sort(([a], [b]) => Number(b === lead) - Number(a === lead))
    .map(([key, inner]) => (key === lead ? plain(inner) : `${key} ${plain(inner)}`))
    .join(" · ")
    .slice(0, MAX_DETAIL_LENGTH);
}

export const nodeDetailOf = (node: Json | undefined, except: string[] = []) =>
  brief(node, NODE_KEYS, except, kindOf(node));

/** The summary that the outline shows after a row's label. */
export function detailOf(row: Row): string {
  const { childList, position, value } = row;
  if (!position)
    return childList
      ? String((childList.isNamed ? entriesOf(childList.value) : listOf(childList.value)).length || "")
      : "";
  if (isOneText(row)) return String(value).slice(0, MAX_DETAIL_LENGTH);
  if (isA("Node", row.schema) && !position.childList.isNamed) return nodeDetailOf(value);
  const inLabel = ["id", "name", "play", "on"].filter((key) => plain(valueAt(value, [key])) === labelOf(row));
  return brief(value, propertiesOf(row.schema), inLabel);
}
