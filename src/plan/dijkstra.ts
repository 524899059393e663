import { PriorityQueue } from "../core/priority-queue.ts";
import type { Planner, PlanProblem } from "../model/extensions.ts";

/** Dijkstra's search. Conditions are arbitrary expressions, so there is no safe estimate for A* to use. */
export const dijkstra: Planner = <State>(problem: PlanProblem<State>) => {
  const queue = new PriorityQueue<{ state: State; key: string; cost: number }>();
  const least = new Map<string, number>();
  const reach = (state: State, cost: number) => {
    const key = problem.key(state);
    if (cost >= (least.get(key) ?? Number.POSITIVE_INFINITY)) return;
    least.set(key, cost);
    queue.push({ state, key, cost }, cost);
  };
  reach(problem.start, 0);
  for (let entry = queue.pop(); entry; entry = queue.pop()) {
    if (entry.cost > (least.get(entry.key) as number)) continue;
    if (problem.isGoal(entry.state)) return entry.state;
    for (const move of problem.moves(entry.state)) reach(move.state, entry.cost + move.cost);
  }
  return null;
};
