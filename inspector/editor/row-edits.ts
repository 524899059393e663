import { isObject } from "../../src/core/value.ts";
import { entriesOf, freshName, type Keys, listOf, startsWith, valueAt } from "../text/data.ts";
import { destinationOf, type Edit, wrapInList } from "../text/edits.ts";
import { freshId } from "../world-facts.ts";
import { type ChildList, childrenOf, type Row } from "./outline.ts";
import { nounOf } from "./row-labels.ts";
import { blankOf, isA } from "./schema.ts";

/** Edits that are undone as one, and the place to select after them. */
export interface Change {
  edits: Edit[];
  select?: Keys;
}

/** The place before the child at `index`, or at the end of the list. */
export interface InsertionPoint {
  childList: ChildList;
  index: number;
}

export const endOf = (childList: ChildList): InsertionPoint => ({ childList, index: listOf(childList.value).length });

export const pointBeside = ({ position }: Row, offset: number): InsertionPoint | undefined =>
  position && { childList: position.childList, index: position.index + offset };

const freshKey = (childList: ChildList, name: string) =>
  freshName(
    name,
    entriesOf(childList.value).map(([key]) => key),
  );

/** With no `value`, adds the least that fits the schema. A name that is among `takenIds` or its siblings gets a number. */
export function addRow(
  takenIds: Set<string>,
  { childList, index }: InsertionPoint,
  value = blankOf(childList.item),
): Change {
  const name = nounOf(childList).replace(" ", "-");
  if (childList.isNamed) {
    const at = [...childList.keys, freshKey(childList, name)];
    return { edits: [{ type: "set", at, value }], select: at };
  }
  const at = [...childList.keys, index];
  const added = isObject(value) && childList.item.properties?.id ? { ...value, id: freshId(name, takenIds) } : value;
  return { edits: [{ type: "insert", at, value: added }], select: at };
}

/** Rewrites a line of one text as a list, with a new entry above that text, since the first that holds is said. */
export const addLineEntry = ({ keys }: Row): Change => ({
  edits: [{ type: "wrap", at: keys, wrapper: [{ text: "" }, {}], inner: [1, "text"] }],
  select: [...keys, 0],
});

/** The row's keys as a list's item, and the edit that first makes it one if it is a single value standing for a list. */
function asItem(row: Row): { at: Keys; edits: Edit[] } {
  const isAlone = row.position?.childList.keys.length === row.keys.length;
  return isAlone ? { at: [...row.keys, 0], edits: [wrapInList(row.keys)] } : { at: row.keys, edits: [] };
}

export function duplicateRow(takenIds: Set<string>, row: Row): Change | undefined {
  if (!row.position) return undefined;
  const { childList, index } = row.position;
  const { at, edits } = asItem(row);
  const to = at.with(-1, childList.isNamed ? freshKey(childList, String(at.at(-1))) : index + 1);
  edits.push({ type: "copy", at, to });
  const id = childList.item.properties?.id && valueAt(row.value, ["id"]);
  if (id)
    edits.push({ type: "set", at: [...to, "id"], value: freshId(String(id), takenIds, valueAt(row.value, ["count"])) });
  return { edits, select: to };
}

export function removeRow(row: Row): Change | undefined {
  const { at, edits } = asItem(row);
  return row.parent && { edits: [...edits, { type: "remove", at }], select: row.parent.keys };
}

/** Undefined if the row cannot go to that point, or is there already. */
export function moveRow(row: Row, point: InsertionPoint | undefined): Change | undefined {
  const from = row.position;
  if (
    !from ||
    !point ||
    from.childList.isNamed ||
    point.childList.isNamed ||
    startsWith(point.childList.keys, row.keys)
  )
    return undefined;
  const areNodes = isA("Node", from.childList.item) && isA("Node", point.childList.item);
  if (!areNodes && from.childList.item !== point.childList.item) return undefined;
  if (point.index < 0 || point.index > listOf(point.childList.value).length) return undefined;

  // A single value that stands for a list is first rewritten as a list, which adds an index to the keys below it.
  const edits: Edit[] = [];
  let at = [...from.childList.keys, from.index];
  const to = [...point.childList.keys, point.index];
  for (const { keys, value } of [point.childList, from.childList]) {
    if (!isObject(value)) continue;
    const isSource = keys === from.childList.keys;
    edits.push(wrapInList(isSource ? at.slice(0, -1) : keys));
    if (!isSource && startsWith(at, keys)) at = at.toSpliced(keys.length, 0, 0);
  }
  const select = destinationOf({ type: "move", at, to });
  const staysPut = select.length === at.length && startsWith(select, at);
  return staysPut ? undefined : { edits: [...edits, { type: "move", at, to }], select };
}

export type Direction = "up" | "down" | "in" | "out";

/** "in" moves the row to the end of the row above, and "out" to just after its parent. */
export function nudgeRow(row: Row, direction: Direction): Change | undefined {
  if (!row.position || !row.parent) return undefined;
  if (direction === "out") return moveRow(row, pointBeside(row.parent, 1));
  if (direction !== "in") return moveRow(row, pointBeside(row, direction === "up" ? -1 : 2));
  const above = childrenOf(row.parent)[row.position.index - 1]?.childList;
  return moveRow(row, above && endOf(above));
}
