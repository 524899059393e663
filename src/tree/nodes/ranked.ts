import type { Logic, Node } from "../../model/node.ts";
import type { TickContext } from "../../model/tick-context.ts";
import { keepChoice } from "../choices.ts";
import { tick } from "../interpreter.ts";

type Ranked = { child: number; rank: number }[];

const ranksOf = (ctx: TickContext, children: readonly Node[], unwritten: number): Ranked =>
  children.map(({ rank }, child) => ({ child, rank: rank ? (ctx.evaluate(rank) ?? 0) : unwritten }));

/** Highest first; ties as listed. */
export const byScore = (ctx: TickContext, children: readonly Node[]): number[] =>
  ranksOf(ctx, children, 0)
    .sort((a, b) => b.rank - a.rank)
    .map(({ child }) => child);

/** A weighted random order. A child with a weight of 0 is left out. */
export function byWeightedDraw(ctx: TickContext, children: readonly Node[]): number[] {
  const hat = ranksOf(ctx, children, 1).filter(({ rank }) => rank > 0);
  const order: number[] = [];
  while (hat.length > 0) {
    ctx.steps += hat.length >> 4;
    let lot = ctx.draw() * hat.reduce((sum, { rank }) => sum + rank, 0);
    let i = 0;
    for (; i < hat.length - 1 && lot >= (hat[i] as Ranked[number]).rank; i++) lot -= (hat[i] as Ranked[number]).rank;
    order.push(...hat.splice(i, 1).map(({ child }) => child));
  }
  return order;
}

/** A fallback whose order is decided as it starts. Its state is the children still to try. */
export const ranked = (children: Node[], order: typeof byScore): Logic<number[]> => ({
  children,
  // A step that resumes after a displacement keeps its random order, as it keeps its places.
  start: (ctx, node, frame) =>
    order === byWeightedDraw
      ? keepChoice<number[]>(ctx, frame, node.id, (earlier) => earlier ?? order(ctx, children))
      : order(ctx, children),
  run(ctx, frame) {
    for (const i of frame.state) {
      const status = tick(ctx, frame, children[i] as Node, i);
      if (status !== "failure") return status;
      frame.state = frame.state.slice(1);
    }
    return "failure";
  },
});
