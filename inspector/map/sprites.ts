import type { Point } from "../../schemas/common.ts";
import { agentRadius, paint, radians, type Surface } from "./surface.ts";

const FACINGS = 36;
/** How far the tip reaches from the centre, in radii. */
const TIP = 1.6;

/** The index of the frame in a sprite strip that is nearest to a facing. */
export const frameFor = (facing: number) => ((Math.round((facing * FACINGS) / 360) % FACINGS) + FACINGS) % FACINGS;

/** Agents are drawn from strips of pre-rotated sprites, since copying pixels is faster than filling curves. */
export class Sprites {
  readonly #strips = new Map<string, HTMLCanvasElement>();
  #look = "";
  #radius = 0;
  #ratio = 1;
  /** A sprite's width and height in device pixels. */
  #side = 0;

  /** Discards the strips if the zoom or the theme has changed. Call this at the start of each frame. */
  prepare({ camera, palette }: Surface, ratio: number): void {
    const look = `${agentRadius(camera)} ${ratio} ${palette.floor}`;
    if (look === this.#look) return;
    this.#look = look;
    this.#radius = agentRadius(camera);
    this.#ratio = ratio;
    this.#side = 2 * Math.ceil((this.#radius * TIP + 2) * ratio);
    this.#strips.clear();
  }

  get side(): number {
    return this.#side;
  }

  stripOf(colour: string, { palette }: Surface): HTMLCanvasElement {
    return this.#strips.get(colour) ?? this.#drawStrip(colour, palette.floor);
  }

  stamp(surface: Surface, at: Point, facing: number, colour: string): void {
    const side = this.#side;
    const size = side / this.#ratio;
    const [x, y] = surface.camera.toScreen(at);
    const strip = this.stripOf(colour, surface);
    surface.context.drawImage(strip, frameFor(facing) * side, 0, side, side, x - size / 2, y - size / 2, size, size);
  }

  #drawStrip(colour: string, edge: string): HTMLCanvasElement {
    const strip = Object.assign(document.createElement("canvas"), { width: this.#side * FACINGS, height: this.#side });
    const context = strip.getContext("2d") as CanvasRenderingContext2D;
    const radius = this.#radius;
    const shoulder = Math.acos(1 / TIP);
    for (let turn = 0; turn < FACINGS; turn++) {
      context.setTransform(this.#ratio, 0, 0, this.#ratio, (turn + 0.5) * this.#side, this.#side / 2);
      context.rotate(radians((turn * 360) / FACINGS));
      context.lineJoin = "round";
      context.beginPath();
      context.arc(0, 0, radius, shoulder, -shoulder);
      context.lineTo(radius * TIP, 0);
      context.closePath();
      paint({ context }, { fill: colour, stroke: edge, width: radius > 5 ? 1.5 : 0.5 });
      if (radius <= 5) continue;
      context.beginPath();
      context.arc(0, 0, radius * 0.36, 0, 2 * Math.PI);
      paint({ context }, { fill: edge });
    }
    this.#strips.set(colour, strip);
    return strip;
  }
}
