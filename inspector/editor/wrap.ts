import type { Json, JsonObject } from "../../schemas/common.ts";
import { entriesOf, valueAt } from "../text/data.ts";
import type { Edit } from "../text/edits.ts";
import type { Row } from "./outline.ts";
import type { Change } from "./row-edits.ts";
import { holdsNodes, kindOf, NODE_KEYS } from "./schema.ts";

/** The key under which a blank node holds its children. Undefined for a leaf. */
export const childKeyOf = (blank: JsonObject) =>
  Object.keys(blank).find((key) => key !== "plug" && holdsNodes(NODE_KEYS[key] ?? {}));

/** The keys that a parent reads only on its own children, which a wrapper must therefore take over. */
const READ_BY_PARENT: Record<string, string[]> = {
  select: ["when", "cooldown"],
  scored: ["score"],
  random: ["weight"],
};

function keysReadByParent({ parent, keys }: Row): string[] {
  const isTreeRoot = keys[0] === "trees" && (keys.length === 2 || (keys.length === 3 && keys[2] === "root"));
  // `use` puts a tree's root in as the child of any parent.
  if (isTreeRoot) return Object.values(READ_BY_PARENT).flat();
  const kind = kindOf(parent?.value) ?? "";
  return parent && kind === "each" ? keysReadByParent(parent) : (READ_BY_PARENT[kind] ?? []);
}

/** Throws where the node's guard or rank cannot pass to the wrapper. */
export function wrapRow(world: Json, row: Row, blank: JsonObject): Change {
  const { keys: at, value } = row;
  const inner = [childKeyOf(blank) as string, 0];
  // `each` leaves no node behind, so its child is still the parent's own.
  const read = kindOf(blank) === "each" ? [] : keysReadByParent(row);
  checkUsedTree(world, value, read);
  const staysWatched = kindOf(blank) === "each" || (kindOf(blank) === "invert" && kindOf(value) === "check");
  if (isWatched(row) && !staysWatched) {
    throw new Error("A wrapper here would hide this node's check from the `abort` that watches it.");
  }
  const lifted = entriesOf(value).filter(([key]) => read.includes(key));
  const guard: JsonObject = Object.fromEntries(lifted);
  const lifts = lifted.map(([key]): Edit => ({ type: "move", at: [...at, ...inner, key], to: [...at, key] }));
  const socket = valueAt(value, ["socket"]);
  if (socket !== undefined && read.includes("when")) {
    const when = `plugged(${JSON.stringify(socket)})${guard.when === undefined ? "" : ` && (${guard.when})`}`;
    lifts.push({ type: "set", at: [...at, "when"], value: when });
  }
  return { edits: [{ type: "wrap", at, wrapper: { ...guard, ...blank }, inner }, ...lifts], select: at };
}

/** Whether an `abort` reads this node: a composite watches its own checks, and those that a child hands up. */
function isWatched({ value, parent }: Row): boolean {
  const abortOf = (node: Json | undefined) => valueAt(node, ["abort"]) ?? "none";
  if (kindOf(value) === "check") return abortOf(parent?.value) !== "none";
  const handsUp = abortOf(value) === "lowerPriority" || abortOf(value) === "both";
  return handsUp && ["sequence", "fallback"].includes(kindOf(parent?.value) ?? "");
}

function checkUsedTree(world: Json, node: Json | undefined, read: string[], seen: string[] = []): void {
  const name = valueAt(node, ["use"]);
  if (typeof name !== "string" || seen.includes(name)) return;
  const tree = valueAt(world, ["trees", name]);
  const root = valueAt(tree, ["root"]) ?? tree;
  const key = read.find((each) => valueAt(root, [each]) !== undefined);
  if (key)
    throw new Error(`A wrapper here would hide the \`${key}\` of the tree ${name}. Wrap that tree's root instead.`);
  checkUsedTree(world, root, read, [...seen, name]);
}
