import type { Json, JsonObject } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import { type Problems, pathTo } from "../core/problems.ts";
import { unknownName } from "../core/suggest.ts";
import { isObject, mapValues, merge, own } from "../core/value.ts";

/** `behaviors` is read as `behaviours`, so one must replace the other. */
const inOneSpelling = ({ behaviors, ...rest }: JsonObject): JsonObject =>
  behaviors === undefined ? rest : { behaviours: behaviors, ...rest };

/** Objects are merged, and other values replaced. A socket's tree counts as one value, since half a node is no node. */
function inherit(parent: JsonObject, child: JsonObject): JsonObject {
  const merged = merge(inOneSpelling(parent), inOneSpelling(child)) as JsonObject;
  if (isObject(parent.sockets) && isObject(child.sockets)) merged.sockets = { ...parent.sockets, ...child.sockets };
  return merged;
}

/**
 * A world's document with each archetype's `extends` applied. It works on what was written, before defaults are filled
 * in, since a default must not replace what the parent says.
 */
export function withInheritance(document: unknown, problems: Problems): unknown {
  if (!isObject(document) || !isObject(document.archetypes)) return document;
  const written = document.archetypes;
  if (Object.keys(written).length > LIMITS.definitions) return document;
  const resolved = new Map<string, Json>();
  const chain: string[] = [];
  let inheritedSize = 0;

  function resolve(name: string): Json {
    const child = written[name] as Json;
    if (!isObject(child) || (typeof child.extends !== "string" && typeof child.extends !== "number")) return child;
    chain.push(name);
    const archetype = resolved.get(name) ?? inherit(parentOf(name, String(child.extends)), child);
    chain.pop();
    resolved.set(name, archetype);
    return archetype;
  }

  function parentOf(child: string, name: string): JsonObject {
    const path = pathTo("archetypes", child, "extends");
    const circle = chain.includes(name) && [...chain.slice(chain.indexOf(name)), name].join(" extends ");
    if (circle) problems.error(path, `an archetype cannot extend itself (${circle}); remove one \`extends\``);
    else if (own(written, name) === undefined)
      problems.error(path, unknownName("archetype", name, Object.keys(written)));
    const parent = circle || own(written, name) === undefined ? null : resolve(name);
    inheritedSize += JSON.stringify(parent).length;
    if (inheritedSize > LIMITS.inherited) {
      problems.error(
        path,
        `archetypes inherit over ${LIMITS.inherited} characters in all; put large values in \`blackboard\``,
      );
      problems.refuseIfAny();
    }
    return isObject(parent) ? parent : {};
  }

  return { ...document, archetypes: mapValues(written, (_, name) => resolve(name)) };
}
