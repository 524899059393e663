import type { Point } from "../../schemas/common.ts";
import { type Pen, paint } from "./pen.ts";

const FONT = 'Inter, system-ui, "Segoe UI", sans-serif';
const HEIGHT = 14;
const LONGEST = 40;

/** Writes names on the map, first come first served, and leaves out any that would cover another. */
export class Labels {
  readonly #taken: [left: number, top: number, right: number][] = [];

  constructor(private readonly pen: Pen) {}

  /** `drop` is in pixels below `at`. */
  write(name: string, at: Point, drop: number, look: "tag" | "agent" | "entity"): void {
    const { context, camera, palette } = this.pen;
    const text = name.length > LONGEST ? `${name.slice(0, LONGEST)}…` : name;
    context.font = `${look === "entity" ? "400 10.5px" : "600 11px"} ${FONT}`;
    const half = context.measureText(text).width / 2;
    const [x, centre] = camera.toScreen(at);
    const y = centre + drop;
    if (this.#taken.some(([l, t, r]) => x + half + 2 > l && x - half - 2 < r && Math.abs(y - t) < HEIGHT)) return;
    this.#taken.push([x - half, y, x + half]);

    context.textAlign = "center";
    context.textBaseline = "middle";
    if (look === "tag") {
      context.beginPath();
      context.roundRect(x - half - 7, y - 10, 2 * half + 14, 20, 10);
      paint(this.pen, { fill: palette.ink });
    } else {
      context.setLineDash([]);
      context.strokeStyle = palette.floor;
      context.lineWidth = 3;
      context.strokeText(text, x, y);
    }
    context.fillStyle = { tag: palette.floor, agent: palette.ink, entity: palette.faintInk }[look];
    context.fillText(text, x, y);
  }
}
