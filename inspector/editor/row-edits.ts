import { isObject } from "../../src/core/value.ts";
import { entriesOf, freshName, type Keys, listOf, startsWith, valueAt } from "../text/data.ts";
import { destinationOf, type Edit, wrapInList } from "../text/edits.ts";
import { freshId } from "../world-facts.ts";
import { childrenOf, type Row, type Slot } from "./outline.ts";
import { nounOf } from "./row-words.ts";
import { blankOf, isA } from "./schema.ts";

/** Edits that are undone as one, and the place to select after them. */
export interface Change {
  edits: Edit[];
  select?: Keys;
}

/** Before a child, or at the end. */
export interface Gap {
  slot: Slot;
  index: number;
}

export const endOf = (slot: Slot): Gap => ({ slot, index: listOf(slot.value).length });

export const gapBeside = ({ seat }: Row, offset: number): Gap | undefined =>
  seat && { slot: seat.slot, index: seat.index + offset };

const freshKey = (slot: Slot, name: string) =>
  freshName(
    name,
    entriesOf(slot.value).map(([key]) => key),
  );

/** With no `value`, adds the least that fits the schema. A name that is among `takenIds` or its siblings gets a number. */
export function adding(takenIds: Set<string>, { slot, index }: Gap, value = blankOf(slot.item)): Change {
  const name = nounOf(slot).replace(" ", "-");
  if (slot.isNamed) {
    const at = [...slot.keys, freshKey(slot, name)];
    return { edits: [{ type: "set", at, value }], select: at };
  }
  const at = [...slot.keys, index];
  const added = isObject(value) && slot.item.properties?.id ? { ...value, id: freshId(name, takenIds) } : value;
  return { edits: [{ type: "insert", at, value: added }], select: at };
}

/** The row's keys as a list's item, and the edit that first makes it one if it is a single value standing for a list. */
function asItem(row: Row): { at: Keys; edits: Edit[] } {
  const isAlone = row.seat?.slot.keys.length === row.keys.length;
  return isAlone ? { at: [...row.keys, 0], edits: [wrapInList(row.keys)] } : { at: row.keys, edits: [] };
}

export function duplicating(takenIds: Set<string>, row: Row): Change | undefined {
  if (!row.seat) return undefined;
  const { slot, index } = row.seat;
  const { at, edits } = asItem(row);
  const to = at.with(-1, slot.isNamed ? freshKey(slot, String(at.at(-1))) : index + 1);
  edits.push({ type: "copy", at, to });
  const id = slot.item.properties?.id && valueAt(row.value, ["id"]);
  if (id)
    edits.push({ type: "set", at: [...to, "id"], value: freshId(String(id), takenIds, valueAt(row.value, ["count"])) });
  return { edits, select: to };
}

export function removing(row: Row): Change | undefined {
  const { at, edits } = asItem(row);
  return row.parent && { edits: [...edits, { type: "remove", at }], select: row.parent.keys };
}

/** Undefined where the row cannot go, or is already. */
export function moving(row: Row, gap: Gap | undefined): Change | undefined {
  const from = row.seat;
  if (!from || !gap || from.slot.isNamed || gap.slot.isNamed || startsWith(gap.slot.keys, row.keys)) return undefined;
  const areNodes = isA("Node", from.slot.item) && isA("Node", gap.slot.item);
  if (!areNodes && from.slot.item !== gap.slot.item) return undefined;
  if (gap.index < 0 || gap.index > listOf(gap.slot.value).length) return undefined;

  // A single value that stands for a list is first written as one, which puts an index into the keys below it.
  const edits: Edit[] = [];
  let at = [...from.slot.keys, from.index];
  const to = [...gap.slot.keys, gap.index];
  for (const { keys, value } of [gap.slot, from.slot]) {
    if (!isObject(value)) continue;
    const isSource = keys === from.slot.keys;
    edits.push(wrapInList(isSource ? at.slice(0, -1) : keys));
    if (!isSource && startsWith(at, keys)) at = at.toSpliced(keys.length, 0, 0);
  }
  const select = destinationOf({ type: "move", at, to });
  const staysPut = select.length === at.length && startsWith(select, at);
  return staysPut ? undefined : { edits: [...edits, { type: "move", at, to }], select };
}

export type Direction = "up" | "down" | "in" | "out";

/** In goes to the end of the row above, and out to just after the parent. */
export function nudging(row: Row, direction: Direction): Change | undefined {
  if (!row.seat || !row.parent) return undefined;
  if (direction === "out") return moving(row, gapBeside(row.parent, 1));
  if (direction !== "in") return moving(row, gapBeside(row, direction === "up" ? -1 : 2));
  const above = childrenOf(row.parent)[row.seat.index - 1]?.slot;
  return moving(row, above && endOf(above));
}
