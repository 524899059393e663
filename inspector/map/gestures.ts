import type { Point } from "../../schemas/common.ts";
import { distance, heading } from "../../src/core/geometry.ts";
import type { Hit } from "./contents.ts";
import { hitAt } from "./hit.ts";
import type { Renderer } from "./renderer.ts";

/** What clicks and drags on the map do. */
export interface Tool {
  click(place: Point, hit: Hit | undefined): void;
  /** Undefined if the hit cannot be moved, in which case the drag pans the map. */
  dragHandler(hit: Hit): ((to: Point, isDropped: boolean) => void) | undefined;
}

const CLICK_PIXELS = 4;
const PAN_PIXELS = 24;
const NUDGE_TILES = 0.5;
const ARROWS: Record<string, number> = { ArrowRight: 0, ArrowDown: 90, ArrowLeft: 180, ArrowUp: 270 };
const ZOOMS: Record<string, number> = { "+": 1.25, "=": 1.25, "-": 0.8 };

interface Press {
  from: Point;
  hit: Hit | undefined;
  move: ReturnType<Tool["dragHandler"]>;
  isDrag: boolean;
}

/** Turns pointers and keys into panning, zooming and the use of a tool. */
export function listenTo(canvas: HTMLCanvasElement, renderer: Renderer, tool: () => Tool): void {
  const { camera } = renderer;
  const pointers = new Map<number, Point>();
  let press: Press | undefined;

  const pixelOf = (event: MouseEvent): Point => [event.offsetX, event.offsetY];
  const hitUnder = (pixel: Point) => hitAt(renderer.contents, camera, camera.toWorld(pixel));

  function drag({ from, hit, move }: Press, pixel: Point, isDropped: boolean): void {
    const [x, y] = hit?.at ?? [0, 0];
    move?.([x + (pixel[0] - from[0]) / camera.scale, y + (pixel[1] - from[1]) / camera.scale], isDropped);
    renderer.redraw();
  }

  function hover(hit: Hit | undefined): void {
    canvas.dataset.over = hit ? (tool().dragHandler(hit) ? "movable" : "selectable") : "ground";
    renderer.hovered = hit?.id;
    renderer.redraw();
  }

  canvas.addEventListener("pointerdown", (event) => {
    // A second finger turns a press into a pinch, unless something is already being dragged.
    if (event.button === 2 || (press?.isDrag && press.move)) return;
    const from = pixelOf(event);
    const hit = hitUnder(from);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, from);
    if (press) press = { ...press, move: undefined, isDrag: true };
    else press = { from, hit, move: hit && tool().dragHandler(hit), isDrag: false };
  });

  canvas.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    const last = pointers.get(event.pointerId);
    if (!press || !last) return hover(hitUnder(pixel));
    press.isDrag ||= distance(pixel, press.from) > CLICK_PIXELS;
    if (!press.isDrag) return;
    pointers.set(event.pointerId, pixel);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) renderer.look(() => camera.zoom((distance(pixel, other) + 1) / (distance(last, other) + 1), other));
    else if (press.move) drag(press, pixel, false);
    else renderer.look(() => camera.pan(pixel[0] - last[0], pixel[1] - last[1]));
  });

  function release(event: PointerEvent): void {
    const pixel = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    if (!press || !pixel || pointers.size > 0) return;
    if (press.isDrag) drag(press, pixel, true);
    else if (event.type === "pointerup") tool().click(camera.toWorld(pixel), press.hit);
    press = undefined;
  }
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => hover(undefined));

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a trackpad comes as a wheel with Ctrl, in much smaller steps.
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 5 : 1);
      renderer.look(() => camera.zoom(Math.exp(-pixels / 500), pixelOf(event)));
    },
    { passive: false },
  );

  function nudgeSelected([dx, dy]: Point): void {
    // The frame that was last drawn may not show the key press before this one.
    const { entities, agents, selected } = renderer.currentContents();
    const entity = entities.find(({ id }) => id === selected);
    const { id, at } = entity ?? agents.find(({ id }) => id === selected) ?? {};
    if (!id || !at) return;
    const move = tool().dragHandler({ id, at, type: entity ? (entity.player ? "player" : "entity") : "agent" });
    move?.([at[0] + dx * NUDGE_TILES, at[1] + dy * NUDGE_TILES], true);
  }

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
    const [dx, dy] = heading(arrow ?? 0);
    if (arrow !== undefined && event.shiftKey) nudgeSelected([dx, dy]);
    else if (arrow !== undefined) renderer.look(() => camera.pan(-dx * PAN_PIXELS, -dy * PAN_PIXELS));
    else if (zoom) renderer.look(() => camera.zoom(zoom));
    else if (event.key === "0") renderer.fit();
    else if (event.key === "Enter") tool().click(camera.centre, hitUnder(camera.toScreen(camera.centre)));
    else return;
    event.preventDefault();
  });
}
