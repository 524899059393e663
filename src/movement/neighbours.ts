export const isCloser = (dx: number, dy: number, limit: number): boolean => dx * dx + dy * dy < limit * limit;

/** Those who stand near a place, in a form that quickly rules out hundreds of other places to stand. */
export class Neighbours {
  count = 0;
  /** For each neighbour: its x, its y, and the distance to keep from it. */
  private readonly discs: number[] = [];

  add(x: number, y: number, room: number): void {
    this.discs.push(x, y, room);
    this.count++;
  }

  /** The index of a neighbour that is too near a point, or -1. A good `guess` saves the search. */
  inTheWay(x: number, y: number, guess = 0): number {
    if (guess < this.count && this.isNear(guess, x, y)) return guess;
    for (let index = 0; index < this.count; index++) if (this.isNear(index, x, y)) return index;
    return -1;
  }

  private isNear(index: number, x: number, y: number): boolean {
    const { discs } = this;
    const i = 3 * index;
    return isCloser((discs[i] as number) - x, (discs[i + 1] as number) - y, discs[i + 2] as number);
  }
}
