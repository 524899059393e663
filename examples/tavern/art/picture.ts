import { TILE } from "../game/sheet.ts";

/** `#rrggbb` or `#rrggbbaa`. */
export type Colour = string;

export { TILE };
export const INK = "#33222b";
export const SHADOW = "#1c142a40";

/** A repeatable number from 0 to 1 for any list of whole numbers. */
export function noise(...numbers: number[]): number {
  let hash = 0x9e3779b9;
  for (const number of numbers) {
    hash = Math.imul(hash ^ number, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    hash ^= hash >>> 16;
  }
  return (hash >>> 0) / 2 ** 32;
}

export const pick = <T>(items: readonly T[], chance: number): T => items[Math.floor(chance * items.length)] as T;

/** RGBA pixels, and the few brushes that all the art is made with. */
export class Picture {
  readonly pixels: Uint8ClampedArray;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.pixels = new Uint8ClampedArray(width * height * 4);
  }

  /** Paints every pixel for which `colourAt` gives a colour. */
  fill(colourAt: (x: number, y: number) => Colour | undefined | false): this {
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        const colour = colourAt(x, y);
        if (colour) this.dot(x, y, colour);
      }
    }
    return this;
  }

  dot(x: number, y: number, colour: Colour): this {
    const rgba = Number.parseInt(colour.slice(1).padEnd(8, "f"), 16);
    return this.blend(x, y, [rgba >>> 24, (rgba >>> 16) & 255, (rgba >>> 8) & 255, rgba & 255]);
  }

  rect(left: number, top: number, width: number, height: number, colour: Colour): this {
    for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) this.dot(x, y, colour);
    return this;
  }

  oval(left: number, top: number, width: number, height: number, colour: Colour): this {
    return this.fill((x, y) => {
      const [dx, dy] = [(2 * (x - left) + 1) / width - 1, (2 * (y - top) + 1) / height - 1];
      return dx * dx + dy * dy <= 1 && colour;
    });
  }

  line(fromX: number, fromY: number, toX: number, toY: number, colour: Colour): this {
    const steps = Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY), 1);
    for (let i = 0; i <= steps; i++) {
      this.dot(
        Math.round(fromX + ((toX - fromX) * i) / steps),
        Math.round(fromY + ((toY - fromY) * i) / steps),
        colour,
      );
    }
    return this;
  }

  stamp(other: Picture, left = 0, top = 0): this {
    for (let y = 0; y < other.height; y++) {
      for (let x = 0; x < other.width; x++) this.blend(left + x, top + y, other.at(x, y));
    }
    return this;
  }

  /** Draws a line round everything solid. */
  outline(colour = INK): this {
    const before = this.crop(0, 0, this.width, this.height);
    const solid = (x: number, y: number) => before.at(x, y)[3] === 255;
    return this.fill(
      (x, y) => !solid(x, y) && (solid(x - 1, y) || solid(x + 1, y) || solid(x, y - 1) || solid(x, y + 1)) && colour,
    );
  }

  /** Puts an oval shadow underneath. */
  shadow(left: number, top: number, width: number, height: number): Picture {
    return new Picture(this.width, this.height).oval(left, top, width, height, SHADOW).stamp(this);
  }

  crop(left: number, top: number, width: number, height: number): Picture {
    return this.sample(width, height, (x, y) => this.at(left + x, top + y));
  }

  mirrored(): Picture {
    return this.sample(this.width, this.height, (x, y) => this.at(this.width - 1 - x, y));
  }

  private sample(width: number, height: number, rgbaAt: (x: number, y: number) => Rgba): Picture {
    const copy = new Picture(width, height);
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) copy.pixels.set(rgbaAt(x, y), (y * width + x) * 4);
    return copy;
  }

  private has(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  private at(x: number, y: number): Rgba {
    if (!this.has(x, y)) return [0, 0, 0, 0];
    const { pixels } = this;
    const i = (y * this.width + x) * 4;
    return [pixels[i], pixels[i + 1], pixels[i + 2], pixels[i + 3]] as Rgba;
  }

  private blend(x: number, y: number, [red, green, blue, alpha]: Rgba): this {
    if (alpha === 0 || !this.has(x, y)) return this;
    const under = this.at(x, y);
    const showing = under[3] * (1 - alpha / 255);
    const mix = (top: number, bottom: number) => (top * alpha + bottom * showing) / (alpha + showing);
    const mixed = [mix(red, under[0]), mix(green, under[1]), mix(blue, under[2]), alpha + showing];
    this.pixels.set(mixed, (y * this.width + x) * 4);
    return this;
  }
}

type Rgba = [red: number, green: number, blue: number, alpha: number];

/** A blank picture, measured in tiles. */
export const tiles = (across = 1, down = 1) => new Picture(across * TILE, down * TILE);
