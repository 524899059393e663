import type { Point } from "../../schemas/common.ts";
import { heading } from "../../src/core/geometry.ts";
import type { Camera } from "./camera.ts";
import type { DrawnEntity } from "./contents.ts";
import { agentRadius, circle, faded, paint, type Surface, trace } from "./surface.ts";

/** An entity's width and height in pixels. */
export function sizeOf({ size, blocks }: DrawnEntity, camera: Camera): Point {
  const side = blocks ? camera.scale : agentRadius(camera) * 1.7;
  return size ? [Math.max(4, size[0] * camera.scale), Math.max(4, size[1] * camera.scale)] : [side, side];
}

export function box({ context, camera }: Surface, at: Point, [width, height]: Point): void {
  const [x, y] = camera.toScreen(at);
  context.beginPath();
  context.roundRect(x - width / 2, y - height / 2, width, height, Math.min(5, width / 4));
}

function arch({ context, camera }: Surface, at: Point, [width, height]: Point): void {
  const [x, y] = camera.toScreen(at);
  context.beginPath();
  context.roundRect(x - width / 2, y - height * 0.6, width, height * 1.2, [width / 2, width / 2, 1, 1]);
}

/** Joins a portal to those of its other ends that are on the same map. */
export function drawLinks(surface: Surface, { at, map, leadsTo = [] }: DrawnEntity): void {
  for (const end of leadsTo.filter((each) => each.map === map)) {
    trace(surface, [at, end.at]);
    paint(surface, { stroke: surface.palette.portal, dash: [6, 4] });
  }
}

export function drawEntity(surface: Surface, entity: DrawnEntity): void {
  const { palette, camera } = surface;
  const size = sizeOf(entity, camera);
  if (!camera.shows(entity.at, Math.max(...size))) return;
  const isPortal = entity.portal || entity.leadsTo;
  const tint = isPortal ? palette.portal : entity.servicePoint ? palette.service : entity.interestSpot && palette.spot;
  if (isPortal && !entity.size) arch(surface, entity.at, size);
  else if (entity.seat && !entity.size) circle(surface, entity.at, size[0] * 0.58);
  else box(surface, entity.at, size);
  if (entity.enabled === false) paint(surface, { stroke: palette.disabled, dash: [3, 3] });
  else if (tint) paint(surface, { fill: faded(tint, entity.size ? 0.1 : 0.3), stroke: tint });
  else
    paint(surface, { fill: entity.blocks ? palette.wallFace : palette.entity, stroke: palette.entityEdge, width: 1 });
}

/** Draws a carried entity as a small square beside its carrier. */
export function drawCarried(surface: Surface, { at: [x, y] }: DrawnEntity): void {
  const { palette, camera } = surface;
  const side = agentRadius(camera) * 0.9;
  box(surface, [x + side / camera.scale, y + side / camera.scale], [side, side]);
  paint(surface, { fill: palette.entity, stroke: palette.entityEdge, width: 1 });
}

/** Draws each mark as a diamond with a line for its facing, large enough to show around an agent that stands on it. */
export function drawMarks(surface: Surface, { marks = [], enabled }: DrawnEntity): void {
  const { palette, camera } = surface;
  const reach = (agentRadius(camera) * 1.25) / camera.scale;
  for (const { at, facing, heldBy } of marks) {
    if (!camera.shows(at, 40)) continue;
    const colour = enabled === false ? palette.disabled : heldBy ? palette.held : palette.free;
    const towards = (degrees: number, far: number): Point => {
      const [dx, dy] = heading(degrees);
      return [at[0] + dx * far, at[1] + dy * far];
    };
    const size = heldBy ? reach * 1.35 : reach * 0.8;
    trace(
      surface,
      [0, 90, 180, 270].map((degrees) => towards(degrees, size)),
    );
    surface.context.closePath();
    paint(surface, { fill: faded(colour, heldBy ? 0.55 : 0.22), stroke: colour });
    trace(surface, [at, towards(facing, reach * 1.2)]);
    paint(surface, { stroke: colour, width: 2 });
  }
}

/** Draws the areas of an entity's interest spot and service point. */
export function drawVolumes(surface: Surface, entity: DrawnEntity): void {
  const { palette, camera } = surface;
  const volumes = [
    { volume: entity.interestSpot, colour: palette.spot },
    { volume: entity.servicePoint, colour: palette.service },
    { volume: entity.interestSpot || entity.servicePoint ? undefined : entity, colour: palette.entityEdge },
  ];
  for (const { volume, colour } of volumes) {
    const radius = volume?.radius ?? entity.radius;
    if (!volume || (radius === undefined && !entity.size)) continue;
    if (radius === undefined) box(surface, entity.at, sizeOf(entity, camera));
    else circle(surface, entity.at, radius * camera.scale);
    paint(surface, { fill: faded(colour, 0.09), stroke: faded(colour, 0.8), dash: [6, 4] });
  }
}
