import type { Point } from "../../schemas/common.ts";
import { clamp } from "../../src/core/curve.ts";

const SCALES = { min: 0.05, max: 160, maxWhenFitting: 56 };
/** Pixels of padding around a fitted view, to make room for the toolbars over the map. */
const MARGIN = { x: 28, y: 54 };

/** Converts between tiles and the map's own CSS pixels. */
export class Camera {
  centre: Point = [0, 0];
  /** Pixels per tile. */
  scale = 32;
  width = 0;
  height = 0;

  toScreen([x, y]: Point): Point {
    return [(x - this.centre[0]) * this.scale + this.width / 2, (y - this.centre[1]) * this.scale + this.height / 2];
  }

  toWorld([x, y]: Point): Point {
    return [(x - this.width / 2) / this.scale + this.centre[0], (y - this.height / 2) / this.scale + this.centre[1]];
  }

  /** Whether a point is in view, or within `margin` pixels of it. */
  shows(at: Point, margin = 0): boolean {
    return (
      Math.abs(at[0] - this.centre[0]) * this.scale <= this.width / 2 + margin &&
      Math.abs(at[1] - this.centre[1]) * this.scale <= this.height / 2 + margin
    );
  }

  /** Moves the view's contents by this many pixels. */
  pan(dx: number, dy: number): void {
    this.centre = [this.centre[0] - dx / this.scale, this.centre[1] - dy / this.scale];
  }

  /** Zooms around `pixel`, which keeps its place on the map. */
  zoom(factor: number, pixel: Point = [this.width / 2, this.height / 2]): void {
    const held = this.toWorld(pixel);
    this.scale = clamp(this.scale * factor, SCALES.min, SCALES.max);
    const [x, y] = this.toScreen(held);
    this.pan(pixel[0] - x, pixel[1] - y);
  }

  fit(points: Point[], margin = MARGIN): void {
    const spanOf = (axis: 0 | 1) => {
      const sorted = Float64Array.from(points, (point) => point[axis]).sort();
      const [low, high] = [sorted[0] ?? 0, sorted.at(-1) ?? 0];
      return { middle: (low + high) / 2, length: Math.max(1, high - low) };
    };
    const [across, down] = [spanOf(0), spanOf(1)];
    const scale = Math.min((this.width - 2 * margin.x) / across.length, (this.height - 2 * margin.y) / down.length);
    this.centre = [across.middle, down.middle];
    this.scale = clamp(scale, SCALES.min, SCALES.maxWhenFitting);
  }
}
