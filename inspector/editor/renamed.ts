// Keeps the world's `renamed` in step with Rename, so that the running scene keeps what it holds under an old name.
import type { Json } from "../../schemas/common.ts";
import { Renames } from "../../src/core/renames.ts";
import { entriesOf, valueAt } from "../text/data.ts";
import type { Edit } from "../text/edits.ts";
import { NAMESPACES, type Namespace, type NamespaceName, namesOf } from "./references.ts";

const listFor = (namespace: NamespaceName) => (NAMESPACES[namespace] as Namespace).renamedIn;

function newNamesIn(world: Json, namespace: NamespaceName) {
  const list = listFor(namespace);
  return Object.fromEntries(entriesOf(list && valueAt(world, ["renamed", list]))) as Record<string, string | null>;
}

/** What `world` calls the thing that an older world called `old`; undefined if it has no such thing. */
export function nameNow(world: Json, namespace: NamespaceName, old: string): string | undefined {
  const names = namesOf(world, namespace);
  const name = new Renames(newNamesIn(world, namespace), Object.fromEntries(names.map((each) => [each, true]))).of(old);
  return names.find((each) => each === name);
}

/** The edits of `renamed` for one rename in `world`. `running` is the world that the scene has. */
export function recordRename(world: Json, running: Json, namespace: NamespaceName, from: string, to: string): Edit[] {
  const list = listFor(namespace);
  if (!list) return [];
  const before = newNamesIn(world, namespace);
  if (Object.hasOwn(before, to) && nameNow(world, namespace, to) !== from)
    throw new Error(`\`renamed.${list}\` lists that as an old name. Choose another, or remove that entry first.`);

  const after = new Map(Object.entries(before));
  if (namesOf(running, namespace).includes(from)) {
    // Keys of several sections share a list, in which a name can have only one entry.
    if (!after.has(from)) after.set(from, to);
  } else {
    // The scene has never had this name, so it needs no link in the chain.
    for (const [old] of after)
      if (before[old] === from && !isDeclaredElsewhere(world, namespace, from)) after.set(old, to);
  }
  after.delete(to);

  const at = ["renamed", list];
  if (after.size === 0 && Object.keys(before).length > 0)
    return [{ type: "remove", at: entriesOf(valueAt(world, ["renamed"])).length > 1 ? at : ["renamed"] }];
  const edits = [...after].flatMap(([old, value]): Edit[] =>
    before[old] === value ? [] : [{ type: "set", at: [...at, old], value }],
  );
  return Object.hasOwn(before, to) ? [...edits, { type: "remove", at: [...at, to] }] : edits;
}

const isDeclaredElsewhere = (world: Json, namespace: NamespaceName, name: string) =>
  (Object.keys(NAMESPACES) as NamespaceName[]).some(
    (other) => other !== namespace && listFor(other) === listFor(namespace) && namesOf(world, other).includes(name),
  );
