import type { Area } from "../../schemas/live.ts";

/** No comparison with NaN holds, so nothing touches this. */
const NOWHERE: Area = [NaN, NaN, NaN, NaN];

/** Items with bounding boxes. Every socket searches them in every frame, so the boxes lie together in memory. */
export class BoxList<T> {
  readonly #items: T[] = [];
  readonly #edges: number[] = [];

  get isEmpty(): boolean {
    return this.#items.length === 0;
  }

  push(item: T, box: Area): void {
    this.#items.push(item);
    this.#edges.push(box[0], box[1], box[2], box[3]);
  }

  /** The last item takes the removed one's place. */
  remove(item: T): void {
    const [items, edges] = [this.#items, this.#edges];
    const [index, last] = [items.indexOf(item), items.length - 1];
    items[index] = items[last] as T;
    for (let side = 0; side < 4; side++) edges[4 * index + side] = edges[4 * last + side] as number;
    items.length = last;
    edges.length = 4 * last;
  }

  /** Adds to `found`, in order, the items that touch `box` and do not touch `except`. */
  touching(box: Area, except = NOWHERE, found: T[] = []): T[] {
    const edges = this.#edges;
    const [left, top, right, bottom] = box;
    for (let i = 0; i < edges.length; i += 4) {
      const x0 = edges[i] as number;
      const x1 = edges[i + 2] as number;
      if (x0 > right || x1 < left) continue;
      const y0 = edges[i + 1] as number;
      const y1 = edges[i + 3] as number;
      if (y0 > bottom || y1 < top) continue;
      const isExcepted = x0 <= except[2] && x1 >= except[0] && y0 <= except[3] && y1 >= except[1];
      if (!isExcepted) found.push(this.#items[i / 4] as T);
    }
    return found;
  }
}
