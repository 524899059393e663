import type { DrawnAgent } from "./contents.ts";
import { frameFor, type Sprites } from "./sprites.ts";
import type { Surface } from "./surface.ts";

/** Draws thousands of small agents by copying their pixels into one image, since each call to a canvas is slow. */
export class Crowd {
  readonly #layer = document.createElement("canvas");
  readonly #pixelsOf = new WeakMap<HTMLCanvasElement, Uint32Array>();
  #image = new ImageData(1, 1);

  draw(surface: Surface, agents: DrawnAgent[], sprites: Sprites): void {
    const { context, camera } = surface;
    const { width, height } = context.canvas;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#layer, { width, height });
    }
    const target = new Uint32Array(this.#image.data.buffer).fill(0);
    const { side } = sprites;

    for (const { at, facing, colour } of agents) {
      const strip = sprites.stripOf(colour, surface);
      const source = this.#pixelsOf.get(strip) ?? this.#read(strip);
      const [stride, start] = [source.length / side, frameFor(facing) * side];
      const [x, y] = camera.toScreen(at);
      const left = Math.round(x * devicePixelRatio - side / 2);
      const top = Math.round(y * devicePixelRatio - side / 2);
      const [firstColumn, columns] = [Math.max(0, -left), Math.min(side, width - left)];
      for (let row = Math.max(0, -top); row < side && top + row < height; row++) {
        for (let column = firstColumn; column < columns; column++) {
          const pixel = source[row * stride + start + column] as number;
          const to = (top + row) * width + left + column;
          // The more opaque of two pixels wins, which at this size looks like blending.
          if (pixel !== 0 && pixel >>> 24 >= (target[to] as number) >>> 24) target[to] = pixel;
        }
      }
    }
    this.#layer.getContext("2d")?.putImageData(this.#image, 0, 0);
    context.drawImage(this.#layer, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
  }

  #read(strip: HTMLCanvasElement): Uint32Array {
    const { data } = (strip.getContext("2d") as CanvasRenderingContext2D).getImageData(0, 0, strip.width, strip.height);
    const pixels = new Uint32Array(data.buffer);
    this.#pixelsOf.set(strip, pixels);
    return pixels;
  }
}
