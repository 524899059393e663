interface Entry<T> {
  item: T;
  priority: number;
  order: number;
}

const isBefore = <T>(a: Entry<T>, b: Entry<T>) =>
  a.priority < b.priority || (a.priority === b.priority && a.order < b.order);

/** A binary heap that gives up the least priority first, and equals in the order in which they were pushed. */
export class PriorityQueue<T> {
  private readonly heap: Entry<T>[] = [];
  private pushed = 0;

  /** The priority of what `pop` would give; Infinity if there is nothing. */
  get least(): number {
    return this.heap[0]?.priority ?? Number.POSITIVE_INFINITY;
  }

  push(item: T, priority: number): void {
    const { heap } = this;
    const entry = { item, priority, order: this.pushed++ };
    let i = heap.length;
    for (; i > 0 && isBefore(entry, heap[(i - 1) >> 1] as Entry<T>); i = (i - 1) >> 1)
      heap[i] = heap[(i - 1) >> 1] as Entry<T>;
    heap[i] = entry;
  }

  pop(): T | undefined {
    const { heap } = this;
    const [first] = heap;
    const last = heap.pop();
    if (!last || last === first) return first?.item;
    let i = 0;
    for (let child = 1; child < heap.length; child = 2 * i + 1) {
      const right = heap[child + 1];
      if (right && isBefore(right, heap[child] as Entry<T>)) child++;
      if (!isBefore(heap[child] as Entry<T>, last)) break;
      heap[i] = heap[child] as Entry<T>;
      i = child;
    }
    heap[i] = last;
    return first?.item;
  }
}
