import type { Action, Frame, Parent, Run } from "../model/frame.ts";
import type { Node } from "../model/node.ts";
import type { AgentState } from "../model/state.ts";
import type { Routine, World } from "../model/world.ts";

const NO_FRAMES: readonly Frame[] = [];

export const kidsOf = ({ kid, others }: Parent): readonly Frame[] =>
  kid ? [kid, ...(others ?? NO_FRAMES)] : NO_FRAMES;

/** Binary search: the position of a child's frame in a sorted list, or where it would go. */
function placeIn(frames: readonly Frame[], index: number): number {
  let [low, high] = [0, frames.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((frames[middle] as Frame).index < index) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function frameAt({ kid, others }: Parent, index: number): Frame | undefined {
  if (kid === null || kid.index === index) return kid ?? undefined;
  const frame = others?.[placeIn(others, index)];
  return frame?.index === index ? frame : undefined;
}

export function attach(parent: Parent, frame: Frame): void {
  const { kid } = parent;
  if (kid === null || frame.index < kid.index) parent.kid = frame;
  if (kid === null) return;
  const later = parent.kid === frame ? kid : frame;
  parent.others ??= [];
  parent.others.splice(placeIn(parent.others, later.index), 0, later);
}

export function detach(parent: Parent, frame: Frame): void {
  const { others } = parent;
  if (parent.kid === frame) parent.kid = others?.shift() ?? null;
  else others?.splice(placeIn(others, frame.index), 1);
  if (others?.length === 0) parent.others = null;
}

export const childOf = (world: World, { logic }: Node, frame: Frame, index: number): Node =>
  (logic.childAt?.(world, frame.state, index) ?? logic.children[index]) as Node;

export const routineOf = (world: World, run: Run): Routine => world.routines.get(run.routine) as Routine;

export const stepOf = (world: World, run: Run): Node => routineOf(world, run).steps[run.step] as Node;

function visitRunning(world: World, node: Node, frame: Frame, visit: (node: Node, frame: Frame) => void): void {
  visit(node, frame);
  const { kid, others } = frame;
  if (kid) visitRunning(world, childOf(world, node, frame, kid.index), kid, visit);
  if (others) for (const other of others) visitRunning(world, childOf(world, node, frame, other.index), other, visit);
}

/** An agent's running nodes, outermost and leftmost first. */
export function runningNodes(world: World, { run }: AgentState): { node: Node; frame: Frame }[] {
  const found: { node: Node; frame: Frame }[] = [];
  if (run?.kid) visitRunning(world, stepOf(world, run), run.kid, (node, frame) => found.push({ node, frame }));
  return found;
}

/** An agent's running actions of one kind. */
export function runningActions<Detail>(world: World, { run }: AgentState, kind: string): Action<Detail>[] {
  const found: Action<Detail>[] = [];
  const visit = (node: Node, frame: Frame) => {
    if (node.logic.action && node.kind === kind) found.push(frame.state as Action<Detail>);
  };
  if (run?.kid) visitRunning(world, stepOf(world, run), run.kid, visit);
  return found;
}

/** A node and everything that is written inside it. */
export const descendants = (node: Node): Node[] => [
  node,
  ...[...node.logic.children, ...(node.finally ? [node.finally] : [])].flatMap(descendants),
];

/** What a `use` with modifiers stands for. */
export const unwrapped = (node: Node): Node =>
  node.logic.transparent ? unwrapped(node.logic.children[0] as Node) : node;
