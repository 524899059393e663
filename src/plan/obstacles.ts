import type { PlanTree } from "../../schemas/why.ts";
import { LIMITS } from "../core/limits.ts";
import type { Mapping, Picker } from "../model/mapping.ts";
import type { Expr } from "../model/node.ts";
import { CARRYING } from "../tree/functions.ts";
import { affects } from "./relevance.ts";

/** What keeps a mapping from running. */
export type Obstacle = Pick<Expr<unknown>, "text" | "reads">;

const NOTHING: ReadonlySet<string> = new Set();
const ENABLED: ReadonlySet<string> = new Set(["key:enabled"]);
const CARRIED: ReadonlySet<string> = new Set([CARRYING]);

const describe = ({ tags, where }: Picker) => `tagged ${tags.join(" or ")}${where ? ` where ${where.text}` : ""}`;

/** No mapping makes a target: it has to pass `where` in the real scene. */
export const noTarget = (picker: Picker): Obstacle => ({ text: `a target ${describe(picker)}`, reads: NOTHING });
export const targetSpent = (picker: Picker): Obstacle => ({ ...noTarget(picker), reads: ENABLED });
export const noItem = (picker: Picker): Obstacle => ({ text: `a carried item ${describe(picker)}`, reads: CARRIED });
export const noValue = (name: string): Obstacle => ({ text: `a value for ${name}`, reads: NOTHING });

/**
 * Follows an obstacle down through the mappings that would remove it, to one that nothing can. Where they go round in
 * a circle, the first obstacle is the one to name.
 */
export function explain(
  root: string,
  first: Obstacle,
  mappings: readonly Mapping[],
  obstacleOf: (mapping: Mapping) => Obstacle | undefined,
): { unmet: string; tree: PlanTree } {
  const tree: PlanTree = { mapping: root, target: null, meets: null, children: [] };
  const seen = new Set([root]);
  let [node, obstacle] = [tree, first];
  while (seen.size < LIMITS.treeDepth) {
    // A mapping that spends what it requires is no help to itself.
    const helpers = mappings.filter((mapping) => mapping.name !== node.mapping && affects(mapping, obstacle.reads));
    if (helpers.length === 0 || !helpers.every(obstacleOf)) break;
    const helper = helpers.find(({ name }) => !seen.has(name));
    if (!helper) return { unmet: first.text, tree };
    const child = { mapping: helper.name, target: null, meets: obstacle.text, children: [] };
    node.children.push(child);
    seen.add(helper.name);
    [node, obstacle] = [child, obstacleOf(helper) as Obstacle];
  }
  return { unmet: obstacle.text, tree };
}
