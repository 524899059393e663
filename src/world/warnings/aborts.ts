import { type Problems, pathTo } from "../../core/problems.ts";
import type { Node } from "../../model/node.ts";
import type { World } from "../../model/world.ts";
import { abortsLower, abortsSelf } from "../../tree/nodes/aborts.ts";
import type { Ordered } from "../../tree/nodes/ordered.ts";
import { type Plugs, treesOfBehaviour } from "./trees.ts";

const lastsAfter = ({ logic }: Node, index: number) => logic.children.slice(index + 1).some(({ instant }) => !instant);

/** `hasLower` says that a lower-priority action exists for this node's checks to abort. */
function inspect(node: Node, hasLower: boolean, problems: Problems): void {
  const { abort } = node.source;
  const isOrdered = node.kind === "sequence" || node.kind === "fallback";
  if (isOrdered && abort && abort !== "none") {
    const { watches } = node.logic as Ordered;
    const stopsSelf = abortsSelf(abort) && watches.some(({ own, child }) => own && lastsAfter(node, child));
    const stopsLower = abortsLower(abort) && hasLower && watches.length > 0;
    const message =
      watches.length === 0
        ? "it has no `check` among its own children to watch; add one, or use `when`"
        : `it has nothing to stop: no action comes after ${abort === "self" ? "its checks" : "it in a sequence or fallback"}`;
    if (!stopsSelf && !stopsLower) problems.warn("AbortHasNoEffect", pathTo(node.path, "abort"), message);
  }
  for (const [i, child] of node.logic.children.entries()) {
    const handsUp = hasLower && (node.logic.transparent || abortsLower(abort));
    inspect(child, handsUp || (isOrdered && lastsAfter(node, i)), problems);
  }
}

export function abortHasNoEffect({ behaviours, mappings }: World, problems: Problems, plugs: Plugs): void {
  const trees = [
    ...[...behaviours.values()].flatMap(treesOfBehaviour),
    ...[...mappings.values()].map((each) => each.do),
    ...[...plugs.values()].flatMap((tree) => tree ?? []),
  ];
  for (const tree of trees) inspect(tree, false, problems);
}
