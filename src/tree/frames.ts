import type { Node } from "../model/node.ts";
import type { Action, AgentState, Frame, Parent, Run } from "../model/state.ts";
import type { Routine, World } from "../model/world.ts";

export const NO_FRAMES: readonly Frame[] = [];

export function frameAt({ kids }: Parent, index: number): Frame | undefined {
  for (const kid of kids) if (kid.index === index) return kid;
  return undefined;
}

export function attach(parent: Parent, frame: Frame): void {
  parent.kids = parent.kids.length === 0 ? [frame] : [...parent.kids, frame].sort((a, b) => a.index - b.index);
}

export function detach(parent: Parent, frame: Frame): void {
  parent.kids = parent.kids.length === 1 ? NO_FRAMES : parent.kids.filter((kid) => kid !== frame);
}

export const childOf = (world: World, { logic }: Node, frame: Frame, index: number): Node =>
  (logic.childAt?.(world, frame.state, index) ?? logic.children[index]) as Node;

export const routineOf = (world: World, run: Run): Routine => world.routines.get(run.routine) as Routine;

export const stepOf = (world: World, run: Run): Node => routineOf(world, run).steps[run.step] as Node;

/** An agent's running nodes, outermost and leftmost first. */
export function runningNodes(world: World, { run }: AgentState): { node: Node; frame: Frame }[] {
  const found: { node: Node; frame: Frame }[] = [];
  const visit = (node: Node, frame: Frame) => {
    found.push({ node, frame });
    for (const kid of frame.kids) visit(childOf(world, node, frame, kid.index), kid);
  };
  if (run?.kids[0]) visit(stepOf(world, run), run.kids[0]);
  return found;
}

/** An agent's running actions, or those of one kind. */
export const runningActions = <Detail>(world: World, state: AgentState, kind?: string): Action<Detail>[] =>
  runningNodes(world, state)
    .filter(({ node }) => node.logic.action && (kind === undefined || node.kind === kind))
    .map(({ frame }) => frame.state as Action<Detail>);

/** A node and everything that is written inside it. */
export const descendants = (node: Node): Node[] => [
  node,
  ...[...node.logic.children, ...(node.finally ? [node.finally] : [])].flatMap(descendants),
];

/** What a `use` with modifiers stands for. */
export const unwrapped = (node: Node): Node =>
  node.logic.transparent ? unwrapped(node.logic.children[0] as Node) : node;
