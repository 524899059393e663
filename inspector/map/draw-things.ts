import type { Point } from "../../schemas/common.ts";
import { heading } from "../../src/core/geometry.ts";
import type { Camera } from "./camera.ts";
import { circle, faded, figureRadius, type Pen, paint, trace } from "./pen.ts";
import type { Thing } from "./picture.ts";

/** In pixels. */
export function sizeOf({ size, blocks }: Thing, camera: Camera): Point {
  const side = blocks ? camera.scale : figureRadius(camera) * 1.7;
  return size ? [Math.max(4, size[0] * camera.scale), Math.max(4, size[1] * camera.scale)] : [side, side];
}

export function box({ context, camera }: Pen, at: Point, [width, height]: Point): void {
  const [x, y] = camera.toScreen(at);
  context.beginPath();
  context.roundRect(x - width / 2, y - height / 2, width, height, Math.min(5, width / 4));
}

export function drawThing(pen: Pen, thing: Thing): void {
  const { palette, camera } = pen;
  const size = sizeOf(thing, camera);
  if (!camera.shows(thing.at, Math.max(...size))) return;
  const tint = thing.servicePoint ? palette.service : thing.interestSpot ? palette.spot : undefined;
  if (thing.seat && !thing.size) circle(pen, thing.at, size[0] * 0.58);
  else box(pen, thing.at, size);
  if (thing.enabled === false) paint(pen, { stroke: palette.disabled, dash: [3, 3] });
  else if (tint) paint(pen, { fill: faded(tint, thing.size ? 0.1 : 0.3), stroke: tint });
  else paint(pen, { fill: thing.blocks ? palette.wallFace : palette.thing, stroke: palette.thingEdge, width: 1 });
}

/** A small square at its carrier's side. */
export function drawCarried(pen: Pen, { at: [x, y] }: Thing): void {
  const { palette, camera } = pen;
  const side = figureRadius(camera) * 0.9;
  box(pen, [x + side / camera.scale, y + side / camera.scale], [side, side]);
  paint(pen, { fill: palette.thing, stroke: palette.thingEdge, width: 1 });
}

/** Each is a diamond with a tick for its facing, large enough to show around whoever stands on it. */
export function drawMarks(pen: Pen, { marks = [], enabled }: Thing): void {
  const { palette, camera } = pen;
  const reach = (figureRadius(camera) * 1.25) / camera.scale;
  for (const { at, facing, heldBy } of marks) {
    if (!camera.shows(at, 40)) continue;
    const colour = enabled === false ? palette.disabled : heldBy ? palette.held : palette.free;
    const towards = (degrees: number, far: number): Point => {
      const [dx, dy] = heading(degrees);
      return [at[0] + dx * far, at[1] + dy * far];
    };
    const size = heldBy ? reach * 1.35 : reach * 0.8;
    trace(
      pen,
      [0, 90, 180, 270].map((degrees) => towards(degrees, size)),
    );
    pen.context.closePath();
    paint(pen, { fill: faded(colour, heldBy ? 0.55 : 0.22), stroke: colour });
    trace(pen, [at, towards(facing, reach * 1.2)]);
    paint(pen, { stroke: colour, width: 2 });
  }
}

/** Where its interest spot and its service point reach. */
export function drawVolumes(pen: Pen, thing: Thing): void {
  const { palette, camera } = pen;
  const volumes = [
    { volume: thing.interestSpot, colour: palette.spot },
    { volume: thing.servicePoint, colour: palette.service },
    { volume: thing.interestSpot || thing.servicePoint ? undefined : thing, colour: palette.thingEdge },
  ];
  for (const { volume, colour } of volumes) {
    const radius = volume?.radius ?? thing.radius;
    if (!volume || (radius === undefined && !thing.size)) continue;
    if (radius === undefined) box(pen, thing.at, sizeOf(thing, camera));
    else circle(pen, thing.at, radius * camera.scale);
    paint(pen, { fill: faded(colour, 0.09), stroke: faded(colour, 0.8), dash: [6, 4] });
  }
}
