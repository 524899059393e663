import type { Point } from "../../schemas/common.ts";
import { clamp } from "../../src/core/curve.ts";
import type { Camera } from "./camera.ts";
import type { Palette } from "./palette.ts";

/** What every drawing function needs. The context works in CSS pixels. */
export interface Surface {
  context: CanvasRenderingContext2D;
  camera: Camera;
  palette: Palette;
}

/** Clears a canvas, and resizes it to the camera's size. */
export function surfaceOf(canvas: HTMLCanvasElement, camera: Camera, palette: Palette): Surface {
  const [width, height] = [Math.round(camera.width * devicePixelRatio), Math.round(camera.height * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, camera.width, camera.height);
  context.lineCap = context.lineJoin = "round";
  return { context, camera, palette };
}

export const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** An agent's radius in pixels. It follows the zoom, within limits that keep agents visible. */
export const agentRadius = ({ scale }: Camera) => clamp(Math.round(scale * 0.7) / 2, 2.5, 13);

export function circle({ context, camera }: Surface, at: Point, pixels: number): void {
  context.beginPath();
  context.arc(...camera.toScreen(at), pixels, 0, 2 * Math.PI);
}

export function trace({ context, camera }: Surface, points: Point[]): void {
  context.beginPath();
  for (const point of points) context.lineTo(...camera.toScreen(point));
}

interface Paint {
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
}

/** Fills and strokes the context's current path. */
export function paint({ context }: Pick<Surface, "context">, { fill, stroke, width = 1.5, dash = [] }: Paint): void {
  if (fill) {
    context.fillStyle = fill;
    context.fill();
  }
  if (!stroke) return;
  context.strokeStyle = stroke;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.stroke();
}

/** `colour` is `#rrggbb`. */
export const faded = (colour: string, opacity: number) =>
  colour +
  Math.round(opacity * 255)
    .toString(16)
    .padStart(2, "0");
