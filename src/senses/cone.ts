import type { Senses } from "../../schemas/agent.ts";
import { EPSILON, heading } from "../core/geometry.ts";

/** The range and angle of a sight, on the ground. */
export class Cone {
  readonly range: number;
  private readonly reach: number;
  /** The cosine of the widest angle from straight ahead. */
  private readonly widest: number;
  private aheadX = Number.NaN;
  private aheadY = Number.NaN;

  constructor({ range, angle }: NonNullable<Senses["sight"]>) {
    this.range = range;
    this.reach = range + EPSILON;
    this.widest = heading(angle / 2)[0] - 1e-8;
  }

  face(degrees: number): this {
    [this.aheadX, this.aheadY] = heading(degrees);
    return this;
  }

  /** Whether a point at this offset from the eye is inside. */
  contains(dx: number, dy: number): boolean {
    const away = Math.sqrt(dx * dx + dy * dy);
    // One branch for both tests, since a processor cannot predict either.
    return (+(away <= this.reach) & +(dx * this.aheadX + dy * this.aheadY >= this.widest * away)) === 1;
  }
}
