import type { Planner, PlanProblem } from "../model/extensions.ts";

interface Entry<State> {
  state: State;
  key: string;
  cost: number;
  /** Equal costs are taken in the order in which they were found. */
  order: number;
}

const isBefore = <S>(a: Entry<S>, b: Entry<S>) => a.cost < b.cost || (a.cost === b.cost && a.order < b.order);

/** A binary heap, cheapest first. */
class Queue<S> {
  private readonly heap: Entry<S>[] = [];

  push(entry: Entry<S>): void {
    const { heap } = this;
    let i = heap.length;
    for (; i > 0 && isBefore(entry, heap[(i - 1) >> 1] as Entry<S>); i = (i - 1) >> 1)
      heap[i] = heap[(i - 1) >> 1] as Entry<S>;
    heap[i] = entry;
  }

  pop(): Entry<S> | undefined {
    const { heap } = this;
    const [first] = heap;
    const last = heap.pop();
    if (!last || last === first) return first;
    let i = 0;
    for (let child = 1; child < heap.length; child = 2 * i + 1) {
      const right = heap[child + 1];
      if (right && isBefore(right, heap[child] as Entry<S>)) child++;
      if (!isBefore(heap[child] as Entry<S>, last)) break;
      heap[i] = heap[child] as Entry<S>;
      i = child;
    }
    heap[i] = last;
    return first;
  }
}

/** Dijkstra's search. Conditions are arbitrary expressions, so there is no safe estimate for A* to use. */
export const dijkstra: Planner = <State>(problem: PlanProblem<State>) => {
  const queue = new Queue<State>();
  const least = new Map<string, number>();
  let found = 0;
  const reach = (state: State, cost: number) => {
    const key = problem.key(state);
    if (cost >= (least.get(key) ?? Number.POSITIVE_INFINITY)) return;
    least.set(key, cost);
    queue.push({ state, key, cost, order: found++ });
  };
  reach(problem.start, 0);
  for (let entry = queue.pop(); entry; entry = queue.pop()) {
    if (entry.cost > (least.get(entry.key) as number)) continue;
    if (problem.isGoal(entry.state)) return entry.state;
    for (const move of problem.moves(entry.state)) reach(move.state, entry.cost + move.cost);
  }
  return null;
};
