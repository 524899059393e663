import type { Json } from "../../schemas/common.ts";
import { entriesOf, listOf, valueAt } from "../text/data.ts";
import { plain } from "../text/print.ts";
import { singular, titled } from "../ui/words.ts";
import type { Row, Slot } from "./outline.ts";
import { holdsNodes, isA, kindOf, NODE_KEYS, propertiesOf, type Schema } from "./schema.ts";

const LONGEST_DETAIL = 200;

/** Where the singular of the key is not the word for what it holds. */
const NOUNS = new Map([
  ["on", "handler"],
  ["plug", "socket"],
]);

export const holdsOnlyNodes = (slot: Slot) => !slot.isNamed && isA("Node", slot.item);

/** What one of a slot's children is called. */
export function nounOf(slot: Slot): string {
  if (holdsOnlyNodes(slot)) return "node";
  // A list that the author named, such as `schedules.abby`, says nothing of its items.
  const key = slot.keys.length === 2 && !slot.isNamed ? "entries" : String(slot.keys.at(-1));
  return NOUNS.get(key) ?? singular(titled(key).toLowerCase());
}

const ownName = ({ value, seat }: Row) => (seat ? (valueAt(value, ["id"]) ?? valueAt(value, ["name"])) : undefined);

export function labelOf(row: Row): string {
  const { keys, seat, parent } = row;
  const key = String(keys.at(-1) ?? "settings");
  if (!seat) return parent ? key : titled(key);
  if (seat.slot.isNamed) return key;
  if (isA("Node", row.schema)) return kindOf(row.value) ?? "node";
  return plain(ownName(row) ?? valueAt(row.value, ["on"]) ?? `${nounOf(seat.slot)} ${seat.index + 1}`);
}

/** The keys of an object that hold no nodes, in brief. The value of `lead` comes first, without its key. */
function brief(value: Json | undefined, properties: Record<string, Schema>, except: string[], lead?: string): string {
  return entriesOf(value)
    .filter(([key]) => !except.includes(key) && !(Object.hasOwn(properties, key) && holdsNodes(properties[key] ?? {})))
    .sort(([a], [b]) => Number(b === lead) - Number(a === lead))
    .map(([key, inner]) => (key === lead ? plain(inner) : `${key} ${plain(inner)}`))
    .join(" · ")
    .slice(0, LONGEST_DETAIL);
}

export const nodeDetailOf = (node: Json | undefined, except: string[] = []) =>
  brief(node, NODE_KEYS, except, kindOf(node));

/** What is written there besides its label. */
export function detailOf(row: Row): string {
  const { slot, seat, value } = row;
  if (!seat) return slot ? String((slot.isNamed ? entriesOf(slot.value) : listOf(slot.value)).length || "") : "";
  if (isA("Node", row.schema) && !seat.slot.isNamed) return nodeDetailOf(value);
  const inLabel = ["id", "name", "on"].filter((key) => plain(valueAt(value, [key])) === labelOf(row));
  return brief(value, propertiesOf(row.schema), inLabel);
}
