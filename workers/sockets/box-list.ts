import type { Area } from "../../schemas/live.ts";

/** Items with bounding boxes, in order. Every socket searches a frame's items, so the boxes lie together in memory. */
export class BoxList<T> {
  readonly #items: T[] = [];
  readonly #edges: number[] = [];

  push(item: T, box: Area): void {
    this.#items.push(item);
    this.#edges.push(box[0], box[1], box[2], box[3]);
  }

  touching([left, top, right, bottom]: Area): T[] {
    const edges = this.#edges;
    const found: T[] = [];
    for (let i = 0; i < edges.length; i += 4) {
      if ((edges[i] as number) > right || (edges[i + 2] as number) < left) continue;
      if ((edges[i + 1] as number) > bottom || (edges[i + 3] as number) < top) continue;
      found.push(this.#items[i / 4] as T);
    }
    return found;
  }
}
