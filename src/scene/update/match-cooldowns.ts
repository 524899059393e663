import { fingerprint } from "../../core/hash.ts";
import { own } from "../../core/value.ts";
import type { Node } from "../../model/node.ts";
import type { Routine, World } from "../../model/world.ts";
import { fingerprintOf } from "../../tree/compile/compiler.ts";
import { mentions, resolve } from "../../tree/compile/params.ts";
import { descendants } from "../../tree/frames.ts";
import type { RoutineMigration } from "./match-routines.ts";
import { Pairing } from "./pairing.ts";

/** A node that has a `cooldown`, and the path in the new world of its routine, hook or mapping. */
type Cooling = { node: Node; home: string | undefined };

function coolingNodesOf(world: World, homeOf: (routine: Routine) => string | undefined): Cooling[] {
  const others = new Set([
    ...[...world.behaviours.values()].flatMap(({ hooks }) => [hooks.activate ?? [], hooks.deactivate ?? []].flat()),
    ...[...world.archetypes.values()].flatMap(({ listeners }) => [...listeners.values()].flat()),
    ...[...world.mappings.values()].map((mapping) => mapping.do),
  ]);
  const within = (tree: Node, home: string | undefined) =>
    descendants(tree).flatMap((node) => (node.cooldown ? [{ node, home }] : []));
  return [
    ...[...world.routines.values()].flatMap((routine) =>
      routine.steps.flatMap((step) => within(step, homeOf(routine))),
    ),
    ...[...others].flatMap((tree) => within(tree, tree.path)),
  ];
}

/** Hashes a node's source and the arguments that it uses, ignoring the nodes around it. */
function definitionOf({ source, params }: Node): string {
  const used = [...mentions(source)].filter((name) => own(params, name));
  return fingerprint([source, used.map((name) => resolve(name, params).value)]);
}

/** Gives the id under which a node's `cooldown` goes on, or undefined if it has gone. A node in a plug keeps its own. */
export function matchCooldowns(
  before: World,
  after: World,
  matches: RoutineMigration,
): (id: string) => string | undefined {
  const olds = coolingNodesOf(before, (routine) => matches.routines.get(routine)?.path);
  const news = coolingNodesOf(after, ({ path }) => path);
  const { pairs } = new Pairing(olds, news).by(
    ({ node, home }) => `${home} ${fingerprintOf(node)}`,
    ({ node }) => fingerprintOf(node),
    ({ node, home }) => `${home} ${definitionOf(node)}`,
    ({ node, home }) => `${home} ${node.path}`,
  );
  const ids = new Map(olds.map((old) => [old.node.id, pairs.get(old)?.node.id]));
  return (id) => (ids.has(id) ? ids.get(id) : id);
}
