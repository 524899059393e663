import { NOISE } from "../../core/geometry.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import { distanceOutside } from "../../model/body.ts";
import type { Node } from "../../model/node.ts";
import type { AgentSeed, World } from "../../model/world.ts";
import { resolve } from "../../tree/compile/params.ts";
import { allTrees, type Plugs } from "./trees.ts";

/** Mark groups, interest spots and `offer` nodes that are for more agents than the cap lets in. */
export function capCutsShort(world: World, problems: Problems, plugs: Plugs): void {
  const cap = world.definition.interrupts.maxConcurrent;
  const receivers = world.agents.filter(({ archetype }) => world.archetypes.get(archetype)?.handlers.size);
  if (cap === 0 || receivers.length <= cap) return;
  const warn = (path: string, count: number, what: string) => {
    const message = `${what}, and only ${cap} agents may hold an interrupt at once; raise \`interrupts.maxConcurrent\`, or set it to 0 for no cap`;
    if (count > cap) problems.warn("CapCutsShort", path, message);
  };

  for (const shape of world.entities) {
    const { id, marks = [], interestSpot: spot } = shape;
    const path = world.paths.get(id) as string;
    if (marks.length > 0) warn(pathTo(path, "marks"), marks.length, `there are ${marks.length} marks`);
    else if (spot && spot.when === undefined) {
      const inside = receivers.filter(
        ({ archetype, at }) =>
          distanceOutside(shape, at, spot.radius) <= NOISE && world.archetypes.get(archetype)?.handlers.has(spot.kind),
      ).length;
      warn(pathTo(path, "interestSpot"), inside * spot.chance, `${inside} agents start within this spot`);
    }
  }
  for (const nodes of allTrees(world, plugs)) {
    // The copies that an `each` makes share one path.
    const offers = new Map<string, number>();
    for (const node of nodes.filter(({ kind }) => kind === "offer"))
      offers.set(node.path, (offers.get(node.path) ?? 0) + groupSize(node, receivers, world));
    for (const [path, count] of offers) warn(path, count, `this offers to ${count} agents`);
  }
}

/** How many agents an `offer` is for, as far as that is known at load: a list, or `all` of a tag with no filter. */
function groupSize({ source, params }: Node, receivers: readonly AgentSeed[], { archetypes }: World): number {
  const { value: to } = resolve(source.to ?? null, params);
  if (Array.isArray(to)) return to.length;
  const tag = /^all\(\s*['"]([^'"]+)['"]\s*\)$/.exec(String(to))?.[1];
  if (tag === undefined) return 1;
  return receivers.filter(({ archetype, own }) =>
    (own.tags ?? archetypes.get(archetype)?.definition.tags)?.includes(tag),
  ).length;
}
