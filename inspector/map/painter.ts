import type { Point } from "../../schemas/common.ts";
import { Camera } from "./camera.ts";
import { Crowd } from "./crowd.ts";
import { drawGround } from "./draw-ground.ts";
import { drawPicture } from "./draw-picture.ts";
import type { Palette } from "./palette.ts";
import { penOn } from "./pen.ts";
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
  readonly #crowd = new Crowd();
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

  currentPicture(): Picture {
    return this.subject.picture();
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
    if (view.some((part, index) => part !== this.#drawnGround[index]))
      drawGround(penOn(this.ground, camera, palette), floor);
    this.#drawnGround = view;

    const pen = penOn(this.top, camera, palette);
    this.#sprites.prepare(pen, devicePixelRatio);
    drawPicture(pen, this.picture, { floor, sprites: this.#sprites, crowd: this.#crowd, hovered: this.hovered });
    if (this.picture.isMoving) this.redraw();
  }
}

export function extentOf(floor: Floor | null, { figures, things }: Pick<Picture, "figures" | "things">): Point[] {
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
