import type { Json } from "../../../schemas/common.ts";
import type { NodeKey, NodeObject, Node as NodeSource } from "../../../schemas/node.ts";
import { kindsNamedBy, MODIFIERS, NODE_KINDS, type RunnableKind } from "../../../schemas/node-kinds.ts";
import { fingerprint } from "../../core/hash.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Expr, Logic, Node } from "../../model/node.ts";
import type { Plug } from "../../model/state.ts";
import { FAILS } from "../nodes/instant.ts";
import { inOrder } from "../nodes/ordered.ts";
import { paramsUsedBy } from "./params.ts";
import type { Site } from "./site.ts";
import { copiesOf, subtree } from "./subtrees.ts";

/** Gives every kind's logic one shape, so that the interpreter's reads of it stay fast. */
const EVERY_MEMBER = Object.fromEntries(
  "children lasts action transparent start run end childAt survives enter guard holds posture play watches condition signal"
    .split(" ")
    .map((key) => [key, undefined]),
);

export function buildNode(source: NodeSource, outer: Site): Node {
  const site = outer.with({ depth: outer.scope.depth + 1, places: [] });
  site.compiler.spend("nodes", site.path);
  if (site.scope.depth > LIMITS.treeDepth) {
    site.error(`nodes nest more than ${LIMITS.treeDepth} deep; flatten the tree`);
    return nodeOf("check", FAILS, site);
  }
  if (Array.isArray(source)) return nodeOf("sequence", inOrder("sequence", buildNodes(source, site)), site);

  const keys = Object.keys(source) as NodeKey[];
  const kind = kindOf(keys, site);
  if (!kind) return nodeOf("check", FAILS, site);
  // A `use` with no modifiers is inlined, and has no node of its own.
  if (kind === "use" && !MODIFIERS.some((key) => keys.includes(key))) {
    const { root, site: inner } = subtree(source, site);
    return buildNode(root, inner);
  }
  site.compiler.declared.nodeKinds.add(kind);
  return nodeOf(kind, site.compiler.language.nodes[kind].build(source, site), site, source);
}

/** Compiles a list of children, expanding each `each`. */
export const buildNodes = (sources: readonly NodeSource[], site: Site): Node[] =>
  copiesOf(sources, site).map((copy) => buildNode(copy.source, copy.site));

/** Nodes that must all be over within the tick. */
export function buildInstant(sources: readonly NodeSource[], site: Site): Node {
  const node = buildNode(sources as NodeSource[], site);
  let lasting = node;
  while (!lasting.instant && !lasting.logic.lasts) lasting = lasting.logic.children.find((c) => !c.instant) as Node;
  if (!lasting.instant) {
    const advice = site.scope.inRule
      ? "`signal` an agent, or `offer` it an interrupt, and act there"
      : "only the behaviour in control acts, so `set` a key or `elect` here and act in its steps";
    site.compiler.problems.error(
      lasting.path,
      `\`${lasting.kind}\` takes time, and only instant nodes go here; ${advice}`,
    );
  }
  return node;
}

/**
 * Compiles a step, hook or other root, and gives its nodes their ids. `owner` tells it from identical roots elsewhere.
 */
export function buildUnit<S>(owner: string, source: S, outer: Site, build: (source: S, site: Site) => Node): Node {
  const site = outer.with({ unit: { nodes: [], dependencies: new Set() } });
  const node = build(source, site);
  site.compiler.identify(site.scope.unit, [owner, source, usedParams(source, site)]);
  return node;
}

export const buildSteps = (owner: string, sources: readonly NodeSource[], site: Site): Node[] =>
  copiesOf(sources, site).map((copy) => buildUnit(owner, copy.source, copy.site, buildNode));

/** Checks a tree that is to be run through a socket. The copy that runs is compiled when an agent first needs it. */
export function buildPlug(source: NodeSource, site: Site): Plug {
  const params = usedParams(source, site);
  const plug = { key: fingerprint([source, params]), node: source, params };
  // A tree may plug itself in, which is not recursion. It has been checked where it was first used.
  const isAgain = !Array.isArray(source) && site.scope.using.includes(source.use ?? "");
  if (isAgain || site.compiler.plugs.has(plug.key)) return plug;
  site.compiler.plugs.set(plug.key, null);
  const apart = site.with({ locals: [], using: [], unit: { nodes: [], dependencies: new Set() } });
  site.compiler.plugs.set(plug.key, buildNode(source, apart));
  return plug;
}

const usedParams = (source: unknown, { params, compiler, path }: Site) =>
  paramsUsedBy(source, params, () => compiler.spend("terms", path, 10));

export function nodeOf(kind: string, logic: Logic, site: Site, source: NodeObject = {}): Node {
  const modifier = <T>(key: NodeKey, compile: (at: Site, written: Json) => Expr<T>) =>
    source[key] === undefined ? null : compile(site.at(key), source[key] as Json);
  const node: Node = {
    id: "",
    path: site.path,
    kind,
    name: source.name === undefined ? null : site.at("name").fixedName(source.name),
    source,
    params: site.params,
    logic: { ...EVERY_MEMBER, ...logic },
    instant: !logic.lasts && logic.children.every((child) => child.instant),
    when: modifier("when", (at, written) => at.condition(written)),
    cooldown: modifier("cooldown", (at, written) => at.ticks(written)),
    timeout: modifier("timeout", (at, written) => at.ticks(written)),
    finally: source.finally ? buildInstant(source.finally, site.at("finally").withLocals("outcome")) : null,
    commit: source.commit ?? false,
    rank:
      modifier(source.score === undefined ? "weight" : "score", (at, written) => at.number(written)) ??
      (logic.transparent ? (logic.children[0] as Node).rank : null),
    places: site.scope.places,
  };
  site.scope.unit.nodes.push(node);
  return node;
}

function kindOf(keys: readonly NodeKey[], site: Site): RunnableKind | undefined {
  const [kind, rival] = kindsNamedBy(keys.filter((key) => key !== "each")) as RunnableKind[];
  if (rival) site.error(`a node has one kind, and this has \`${kind}\` and \`${rival}\`; make a list of two nodes`);
  else if (keys.includes("each")) site.error("`each` goes in a list of children or steps; put it in a `sequence`");
  else if (!kind) {
    // A misspelt kind has been reported already.
    const isKnown = site.compiler.problems.errors.some(({ path }) => `${path}.`.startsWith(`${site.path}.`));
    if (!isKnown) site.error("the node has no kind; give it one, such as `play`, `goTo`, `set` or `sequence`");
  } else {
    const takes = [kind, ...NODE_KINDS[kind].takes, ...MODIFIERS];
    for (const key of keys.filter((each) => !takes.includes(each))) {
      const others = takes.slice(1).map((each) => `\`${each}\``);
      site.at(key).error(`\`${key}\` does not go with \`${kind}\`, which takes ${others.join(", ")}`);
    }
    return kind;
  }
  return undefined;
}
