import { entriesOf, listOf, valueAt } from "../text/data.ts";
import { plain } from "../text/print.ts";
import { titled } from "../ui/words.ts";
import { kindOf } from "./node-kinds.ts";
import type { Row, Slot } from "./outline.ts";
import { holdsNodes, isA, propertiesOf } from "./schema.ts";

const NOUNS = new Map([
  ["kinds", "kind"],
  ["jobs", "job"],
  ["duties", "duty"],
  ["needs", "need"],
  ["methods", "method"],
  ["reactions", "reaction"],
  ["trees", "tree"],
  ["mappings", "mapping"],
  ["actionTypes", "action type"],
  ["archetypes", "archetype"],
  ["entities", "entity"],
  ["agents", "agent"],
  ["slots", "slot"],
  ["on", "handler"],
  ["sockets", "socket"],
  ["plug", "socket"],
  ["behaviours", "behaviour"],
  ["behaviors", "behaviour"],
]);

export const holdsOnlyNodes = (slot: Slot) => !slot.isNamed && isA("Node", slot.item);

/** What one of a slot's children is called. */
export const nounOf = (slot: Slot) => (holdsOnlyNodes(slot) ? "node" : (NOUNS.get(String(slot.keys.at(-1))) ?? "item"));

const ownName = ({ value, seat }: Row) => (seat ? (valueAt(value, ["id"]) ?? valueAt(value, ["name"])) : undefined);

export function labelOf(row: Row): string {
  const { keys, seat, parent } = row;
  const key = String(keys.at(-1) ?? "settings");
  if (!seat) return parent ? key : titled(key);
  if (seat.slot.isNamed) return key;
  if (isA("Node", row.schema)) return kindOf(row.value) ?? "node";
  return plain(ownName(row) ?? valueAt(row.value, ["on"]) ?? `${nounOf(seat.slot)} ${seat.index + 1}`);
}

/** What else is written there, in brief. */
export function detailOf(row: Row, except: string[] = []): string {
  const { slot, seat } = row;
  if (!seat) return slot ? String((slot.isNamed ? entriesOf(slot.value) : listOf(slot.value)).length || "") : "";
  const label = labelOf(row);
  const properties = propertiesOf(row.schema);
  return entriesOf(row.value)
    .flatMap(([key, value]) => {
      if (except.includes(key)) return [];
      if (Object.hasOwn(properties, key) && holdsNodes(properties[key] ?? {})) return [];
      if (key === label && !seat.slot.isNamed) return plain(value);
      return plain(value) === label && !isA("Node", row.schema) ? [] : `${key} ${plain(value)}`;
    })
    .join(" · ")
    .slice(0, 200);
}
