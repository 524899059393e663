import type { Json } from "../../schemas/common.ts";
import { isObject } from "../../src/core/value.ts";
import { entriesOf, type Keys } from "../text/data.ts";
import { schemaSpelling } from "./as-written.ts";
import { childSchemas, EXPRESSION_SCHEMA, isA, NODE_KEYS, type Schema, WORLD } from "./schema.ts";

/** A string or an object's key somewhere in a world, with what the schema knows of its place. */
export interface WorldString {
  keys: Keys;
  text: string;
  /** The string is the last of `keys`, and not the value there. */
  isKey: boolean;
  /** The nearest key above the string that the schema declares, such as `on` or `with`. */
  field: string;
  isExpression: boolean;
  /** The text of a line or a choice, which has expressions in braces. */
  isSpoken?: boolean;
}

/** The schema leaves `spawn` open: it holds an agent or an entity, with expressions for some keys. */
const SPAWNED: Schema[] = [
  { properties: { id: EXPRESSION_SCHEMA, at: EXPRESSION_SCHEMA, facing: EXPRESSION_SCHEMA, set: NODE_KEYS.set ?? {} } },
  ...["agents", "entities"].flatMap((section) => childSchemas(childSchemas([WORLD], section), 0)),
];

/** The keys of a node whose own keys are paths to write, such as `needs.hunger`. */
const WRITES = ["set", "add", "remove"];

/** Every string that could use a name. Plain data, such as a blackboard's values or a map, is left out. */
export function* stringsIn(value: Json, schemas = [WORLD], keys: Keys = [], field = ""): Generator<WorldString> {
  const isExpression = schemas.some((schema) => isA("Expression", schema));
  if (!schemas.some((schema) => schema.type ?? schema.anyOf ?? schema.$ref)) return;
  if (typeof value === "string") {
    const isSpoken = field === "text" || keys[0] === "lines";
    // A mapping's change names its key by a path, as `set` does.
    yield {
      keys,
      text: value,
      isKey: false,
      field,
      isExpression: isExpression || field === "key",
      isSpoken: isSpoken && !isExpression && field !== "id",
    };
  } else if (Array.isArray(value)) {
    const inner = isExpression ? schemas : childSchemas(schemas, 0);
    for (const [index, item] of value.entries()) yield* stringsIn(item, inner, [...keys, index], field);
  } else if (isObject(value)) {
    for (const [written, member] of entriesOf(value)) {
      const [key, at] = [schemaSpelling(written), [...keys, written]];
      const declared = isExpression ? [] : childSchemas(field === "spawn" ? SPAWNED : schemas, key, "declared");
      // A portal's `to` is an id, which a journey's is not.
      if (declared.length > 0) yield* stringsIn(member, declared, at, field === "portal" && key === "to" ? field : key);
      else {
        if (!isExpression) yield { keys: at, text: written, isKey: true, field, isExpression: WRITES.includes(field) };
        yield* stringsIn(member, isExpression ? schemas : childSchemas(schemas, key), at, field);
      }
    }
  }
}
