import type { Json } from "../../schemas/common.ts";
import { equal, isObject } from "../../src/core/value.ts";
import { mapExpressions } from "../../src/talk/braces.ts";
import { entriesOf, type Keys, listOf, pathOf, valueAt } from "../text/data.ts";
import type { Edit } from "../text/edits.ts";
import { idsMadeBy } from "../world-facts.ts";
import { NAMESPACES, type Namespace, type NamespaceName, namesOf, namespaceDeclaredAt } from "./references.ts";
import { isIdentifier, renameInExpression, renameRelationKeys } from "./rename-in-expression.ts";
import { recordRename } from "./renamed.ts";
import type { Change } from "./row-edits.ts";
import { stringsIn, type WorldString } from "./world-strings.ts";

/** The names in expressions whose members are not an agent's keys. */
const NOT_BODIES = ["shared", "needs", "interrupt", "signal", "relations"];

/**
 * Renames the key at `keys`, or the id there. If that declares a name of the world, every use of the name changes too,
 * and `renamed` carries over what a scene of the `running` world holds under it.
 */
export function renameKey(world: Json, keys: Keys, to: string, running: Json = {}): Change {
  const namespace = namespaceDeclaredAt(world, keys);
  if (namespace === "ids") return renameId(world, keys, to);
  const select = keys.with(-1, to);
  if (valueAt(world, select) !== undefined) throw new Error("That name is taken.");
  if (namespace === "keys" && !isIdentifier(to)) throw new Error("A key is one word, such as `coinsSpent`.");
  const from = String(keys.at(-1));
  const uses = namespace ? renameUses(world, namespace, new Map([[from, to]])) : [];
  const record = namespace ? recordRename(world, running, namespace, from, to) : [];
  // The uses go first, since their keys may lead through the old name.
  const others = uses.filter(({ at }) => pathOf(at) !== pathOf(keys));
  return { edits: [...others, { type: "rename", at: keys, name: to }, ...record], select };
}

function renameId(world: Json, keys: Keys, to: string): Change {
  const body = valueAt(world, keys.slice(0, -1));
  const [old, fresh] = [String(valueAt(body, ["id"])), to].map((id) => idsMadeBy(id, valueAt(body, ["count"])));
  const renames = new Map(old?.map((id, index) => [id, fresh?.[index] as string]));
  const taken = new Set(namesOf(world, "ids"));
  if (fresh?.some((id) => taken.has(id) && !renames.has(id))) throw new Error("That id is taken.");
  // An entity with no place adds to an object of the map, so a new id only chooses another object.
  const isMapObject = keys[0] === "entities" && valueAt(body, ["at"]) === undefined;
  return { edits: [...(isMapObject ? [] : renameUses(world, "ids", renames)), { type: "set", at: keys, value: to }] };
}

function renameUses(world: Json, namespace: NamespaceName, renames: Map<string, string>): Edit[] {
  const strings = [...stringsIn(world)].filter(({ keys }) => keys[0] !== "renamed");
  const isName = nameTest(world, strings, NAMESPACES[namespace]);

  function renamed(string: WorldString): string {
    const { text, keys, isExpression } = string;
    if (string.isSpoken)
      return mapExpressions(text, (inner) => renamed({ ...string, text: inner, isExpression: true, isSpoken: false }));
    if (namespace === "keys" && isKeyOfEntity(world, string)) return text;
    const params = paramsAround(world, keys);
    // An expression that is exactly a key or an id stands for it, whatever characters it has.
    const isWhole = isName(string) || (isExpression && ["keys", "ids"].includes(namespace));
    if (isWhole && renames.has(text) && !params.includes(text)) return renames.get(text) as string;
    // `public` may name a key by its path, as in `shared.raining`.
    if (!isExpression && !(string.field === "public" && text.includes("."))) return text;
    if (namespace === "relations" && isExpression) return renameRelationKeys(text, renames);
    return renameInExpression(text, renames, {
      isPath: (names) => !params.includes(names[0] as string) && isPathTo(world, namespace, names),
      isString: (name, before) => isName(string) || isStringOf(world, namespace, name, before, text),
    });
  }

  const edits = strings.flatMap((string): Edit[] => {
    const [at, text] = [string.keys, renamed(string)];
    if (text === string.text) return [];
    return [string.isKey ? { type: "rename", at, name: text } : { type: "set", at, value: text }];
  });
  // Innermost first, since renaming a key changes the keys of everything below it.
  return edits.reverse();
}

/** Tells the strings that are names of a namespace. An argument is one if its parameter is used as such a name. */
function nameTest(world: Json, strings: WorldString[], { namedBy, keying = [] }: Namespace) {
  const usedAsNames = new Set<Json | undefined>();
  function isName({ keys, field, isKey, isExpression }: WorldString): boolean {
    if (isKey) return keying.includes(field);
    if (field === "with" || field === "params") return usedAsNames.has(keys.at(-1));
    if (field !== "each") return !isExpression && namedBy.includes(field);
    return usedAsNames.has(valueAt(world, [...keys.slice(0, keys.lastIndexOf("each")), "as"]) ?? "item");
  }
  // An argument may be handed on from tree to tree.
  for (let known = -1; known < usedAsNames.size; ) {
    known = usedAsNames.size;
    for (const string of strings) if (!string.isKey && isName(string)) usedAsNames.add(string.text);
  }
  return isName;
}

/** The names of tree parameters and of `each` items that are in scope at `keys`. They hide the world's own names. */
function paramsAround(world: Json, keys: Keys): string[] {
  const params =
    keys[0] === "trees" && keys[2] === "root" ? entriesOf(valueAt(world, [...keys.slice(0, 2), "params"])) : [];
  const items = keys.flatMap((key, depth) => {
    const node = key === "do" ? valueAt(world, keys.slice(0, depth)) : undefined;
    return valueAt(node, ["each"]) === undefined ? [] : String(valueAt(node, ["as"]) ?? "item");
  });
  return [...params.map(([name]) => name), ...items];
}

const someEntityHas = (world: Json, key: string) =>
  listOf(valueAt(world, ["entities"])).some((entity) => valueAt(entity, ["blackboard", key]) !== undefined);

/** An entity's keys are its own, and need no declaring, so one may share its name with an agent's key. */
function isKeyOfEntity(world: Json, { keys, text, isKey }: WorldString): boolean {
  if (!isKey) return false;
  const owner = valueAt(world, keys.slice(0, -2));
  if (keys.at(-2) === "blackboard")
    return keys.length > 2 && keys[0] !== "archetypes" && !valueAt(owner, ["archetype"]);
  return valueAt(owner, ["of"]) !== undefined && someEntityHas(world, text);
}

/** Whether the last of the names in a path such as `needs.hunger` belongs to the namespace. */
function isPathTo(world: Json, namespace: NamespaceName, names: string[]): boolean {
  const { prefix }: Namespace = NAMESPACES[namespace];
  if (equal(prefix, names.slice(0, -1))) return true;
  // Another agent's key, as in `it.coins`.
  const [owner = "", key = ""] = names;
  const isBody = !NOT_BODIES.includes(owner) && !isObject(valueAt(world, ["blackboard", owner]));
  return namespace === "keys" && names.length === 2 && isBody && !someEntityHas(world, key);
}

/** Whether a quoted name in an expression belongs to the namespace. `before` is the expression up to the quote. */
function isStringOf(world: Json, namespace: NamespaceName, name: string, before: string, expression: string): boolean {
  if (namespace === "kinds") return /\binterrupt\.(?:kind|last)\b/.test(expression);
  if (namespace === "maps") return /\b(?:mapOf|position)\(/.test(expression);
  if (namespace === "facts") return /\b(?:knows|subjectOf)\(\s*$/.test(before);
  if (namespace === "keys") return /\bget\([^,]+,\s*$/.test(before) && !someEntityHas(world, name);
  const isTag = listOf(valueAt(world, ["entities"])).some((entity) => listOf(valueAt(entity, ["tags"])).includes(name));
  return namespace === "ids" && !isTag;
}
