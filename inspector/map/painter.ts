import type { Point } from "../../schemas/common.ts";
import { Camera } from "./camera.ts";
import { drawGround } from "./draw-ground.ts";
import { drawPicture } from "./draw-picture.ts";
import type { Palette } from "./palette.ts";
import type { Pen } from "./pen.ts";
import type { Floor, Picture } from "./picture.ts";
import { Sprites } from "./sprites.ts";

export interface Subject {
  picture(): Picture;
  floor: Floor | null;
  palette: Palette;
}

/** Keeps two canvases drawn: the ground when the view changes, and the rest while anything moves. */
export class Painter {
  readonly camera = new Camera();
  /** As last drawn, which is what a click is aimed at. */
  picture: Picture = { figures: [], things: [], selected: undefined, isMoving: false };
  hovered: string | undefined;
  /** The view follows the map's size until the user moves it. */
  #isFitted = true;
  #needsFit = true;
  #drawnGround: unknown[] = [];
  #frame: number | undefined;
  readonly #sprites = new Sprites();
  readonly #observer: ResizeObserver;

  constructor(
    private readonly ground: HTMLCanvasElement,
    private readonly top: HTMLCanvasElement,
    private subject: Subject,
  ) {
    this.#observer = new ResizeObserver(() => {
      Object.assign(this.camera, { width: top.clientWidth, height: top.clientHeight });
      this.#needsFit = this.#isFitted;
      this.redraw();
    });
    this.#observer.observe(top);
  }

  show(subject: Subject): void {
    if (subject.floor !== this.subject.floor) this.#needsFit = this.#isFitted;
    this.subject = subject;
    this.redraw();
  }

  look(change: (camera: Camera) => void): void {
    change(this.camera);
    this.#isFitted = false;
    this.redraw();
  }

  fit(): void {
    this.#isFitted = this.#needsFit = true;
    this.redraw();
  }

  redraw(): void {
    this.#frame ??= requestAnimationFrame(() => this.#draw());
  }

  stop(): void {
    this.#observer.disconnect();
    cancelAnimationFrame(this.#frame ?? 0);
  }

  #draw(): void {
    const { camera, subject } = this;
    const { floor, palette } = subject;
    this.#frame = undefined;
    if (camera.width === 0 || camera.height === 0) return;
    this.picture = subject.picture();
    if (this.#needsFit) camera.fit(extentOf(floor, this.picture));
    this.#needsFit = false;

    const view = [floor, palette, devicePixelRatio, camera.width, camera.height, camera.scale, ...camera.centre];
    if (view.some((part, index) => part !== this.#drawnGround[index])) drawGround(this.#penOn(this.ground), floor);
    this.#drawnGround = view;

    const pen = this.#penOn(this.top);
    this.#sprites.prepare(pen, devicePixelRatio);
    drawPicture(pen, this.picture, { floor, sprites: this.#sprites, hovered: this.hovered });
    if (this.picture.isMoving) this.redraw();
  }

  /** On a cleared canvas. */
  #penOn(canvas: HTMLCanvasElement): Pen {
    const { camera } = this;
    const [width, height] = [Math.round(camera.width * devicePixelRatio), Math.round(camera.height * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);
    context.lineCap = context.lineJoin = "round";
    return { context, camera, palette: this.subject.palette };
  }
}

function extentOf(floor: Floor | null, { figures, things }: Picture): Point[] {
  if (floor) {
    const { left, top, rows } = floor;
    return [
      [left, top],
      [left + (rows[0]?.length ?? 0), top + rows.length],
    ];
  }
  return [...figures, ...things].flatMap(({ at: [x, y] }): Point[] => [
    [x - 2, y - 2],
    [x + 2, y + 2],
  ]);
}
