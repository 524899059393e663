import type { Json } from "../../../schemas/common.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { isObject, own } from "../../core/value.ts";
import type { Node } from "../../model/node.ts";
import type { World } from "../../model/world.ts";
import { resolve } from "../../tree/compile/params.ts";
import { PARTS } from "./never-matches.ts";
import { allTrees, type Plugs } from "./trees.ts";

const TAKE_TAGS = ["sit", "join", "useSlot"] as const;

/** Names that the engine reads one way, and that the author may have meant another. */
export function ambiguousNames(world: World, problems: Problems, plugs: Plugs): void {
  const nodes = allTrees(world, plugs).flat();
  for (const kind of TAKE_TAGS) idHidesTag(kind, nodes, world, problems);
  playsAKey(nodes, world, problems);
}

function idHidesTag(kind: (typeof TAKE_TAGS)[number], nodes: Node[], { entities }: World, problems: Problems): void {
  const usable = entities.filter((shape) => shape[PARTS[kind]]);
  const hidden = new Set(usable.flatMap(({ id, tags }) => tags.filter((tag) => tag !== id)));
  const ids = new Set(entities.map(({ id }) => id));
  for (const { source, params, places, path } of nodes.filter((node) => node.kind === kind)) {
    const name = places[0] as string;
    if (!hidden.has(name) || !ids.has(name) || isObject(resolve(source[kind] ?? null, params).value)) continue;
    const message = `${quote(name)} is both an id and a tag, so only the entity with that id is used; write { tag: ${name} } for any of them, or { id: ${name} } for that one`;
    problems.warn("IdHidesTag", pathTo(path, kind), message);
  }
}

/** A member of a built-in name, or a call or a choice with a quoted text in it. */
const LOOKS_LIKE_EXPRESSION = /^(?:shared|self|interrupt|signal|target|item)\.\S+$|(?:\w\(|\?).*(['"]).*\1/;

/** The keys that start as something other than a number or a flag, or that a `set` may give something else. */
function keysForNames(nodes: Node[], { definition }: World): Set<string> {
  const boards = [definition, ...Object.values(definition.archetypes), ...definition.agents];
  const isCount = (value: Json) => typeof value === "number" || typeof value === "boolean";
  const starting = boards.flatMap(({ blackboard }) =>
    Object.keys(blackboard).filter((key) => !isCount(blackboard[key] ?? null)),
  );
  const keys = new Set(starting);
  const givesText = (value: Json) =>
    typeof value === "string" && (keys.has(value) || /^(['"]).*\1$|^pick\(|[?:]\s*['"]/.test(value));
  for (const { source } of nodes)
    for (const [key, value] of Object.entries(source.set ?? {})) if (givesText(value as Json)) keys.add(key);
  return keys;
}

/** A key that only ever holds a number or a flag, such as a count of `fish`, cannot be meant as an animation's name. */
function playsAKey(nodes: Node[], world: World, problems: Problems): void {
  const { definition, keys } = world;
  const mayHoldName = keysForNames(nodes, world);
  const isExpression = (text: string) => {
    const key = keys.has(text) ? text : (text.split("[")[0] as string);
    return keys.has(key) ? mayHoldName.has(key) : LOOKS_LIKE_EXPRESSION.test(text);
  };
  for (const { source, params, path } of nodes) {
    const { play } = source;
    if (typeof play !== "string" || own(params, play) || Object.hasOwn(definition.animations, play)) continue;
    if (!isExpression(play)) continue;
    const message = `this plays the name ${quote(play)}, and not the value of ${play}; write play: { expr: ${/^[\w.]+$/.test(play) ? play : JSON.stringify(play)} }, or list the name in \`animations\` if it is meant`;
    problems.warn("NameIsAKey", pathTo(path, "play"), message);
  }
}
