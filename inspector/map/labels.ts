import type { Point } from "../../schemas/common.ts";
import { faded, paint, type Surface } from "./surface.ts";

const FONT = 'Inter, system-ui, "Segoe UI", sans-serif';
const MAX_LENGTH = 40;

type Look = "tag" | "agent" | "entity";

/** A box's centre and half its size, in pixels. */
type Box = [x: number, y: number, halfWidth: number, halfHeight: number];

const overlap = (a: Box, b: Box) => Math.abs(a[0] - b[0]) < a[2] + b[2] && Math.abs(a[1] - b[1]) < a[3] + b[3];

/** Writes names on the map, first come first served, and leaves out any that would cover something. */
export class Labels {
  readonly #taken: Box[] = [];

  constructor(private readonly surface: Surface) {}

  keepClear(at: Point, pixels: number): void {
    this.#taken.push([...this.surface.camera.toScreen(at), pixels, pixels]);
  }

  /** Writes a name `drop` pixels below `at`, or as far above if that space is taken. */
  write(name: string, at: Point, drop: number, look: Look): void {
    const { context, camera } = this.surface;
    const text = name.length > MAX_LENGTH ? `${name.slice(0, MAX_LENGTH)}…` : name;
    context.font = `${look === "entity" ? "400 10.5px" : "600 11px"} ${FONT}`;
    const [x, y] = camera.toScreen(at);
    const half = context.measureText(text).width / 2 + (look === "tag" ? 8 : 2);
    const box = [drop, -drop]
      .map((offset): Box => [x, y + offset, half, look === "tag" ? 10 : 6])
      .find((place) => !this.#taken.some((other) => overlap(place, other)));
    if (!box) return;
    this.#taken.push(box);
    this.#paint(text, box, look);
  }

  #paint(text: string, [x, y, halfWidth, halfHeight]: Box, look: Look): void {
    const { context, palette } = this.surface;
    context.textAlign = "center";
    context.textBaseline = "middle";
    if (look === "tag") {
      context.beginPath();
      context.roundRect(x - halfWidth, y - halfHeight, 2 * halfWidth, 2 * halfHeight, halfHeight);
      paint(this.surface, { fill: palette.ink });
    } else {
      context.setLineDash([]);
      context.strokeStyle = faded(palette.floor, look === "agent" ? 0.7 : 0.35);
      context.lineWidth = 3;
      context.strokeText(text, x, y);
    }
    context.fillStyle = { tag: palette.floor, agent: palette.ink, entity: palette.faintInk }[look];
    context.fillText(text, x, y + 0.5);
  }
}
