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

/** A key that starts as a number or a flag, such as a count of `fish`, cannot be meant as the name of an animation. */
function playsAKey(nodes: Node[], { definition, keys }: World, problems: Problems): void {
  const mayHoldName = (value: unknown) => value === null || typeof value === "string";
  const isExpression = (name: string) =>
    keys.has(name)
      ? mayHoldName(definition.blackboard[name])
      : /^(?:shared|self|interrupt|signal|target|item)\.\S+$/.test(name);
  for (const { source, params, path } of nodes) {
    const { play } = source;
    if (typeof play !== "string" || own(params, play) || Object.hasOwn(definition.animations, play)) continue;
    if (!isExpression(play)) continue;
    const message = `this plays the name ${quote(play)}, and not the value of ${play}; write play: { expr: ${play} }, or list the name in \`animations\` if it is meant`;
    problems.warn("NameIsAKey", pathTo(path, "play"), message);
  }
}
