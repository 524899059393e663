import type { Point } from "../../schemas/common.ts";
import { Camera } from "./camera.ts";
import type { Floor, MapContents } from "./contents.ts";
import { Crowd } from "./crowd.ts";
import { drawContents } from "./draw-contents.ts";
import { drawGround } from "./draw-ground.ts";
import type { Palette } from "./palette.ts";
import { Sprites } from "./sprites.ts";
import { surfaceOf } from "./surface.ts";

export interface MapSource {
  contents(): MapContents;
  floor: Floor | null;
  /** Of a mesh. */
  storey?: number;
  palette: Palette;
}

/** Draws on two canvases: the ground only when the view changes, and everything else whenever something moves. */
export class Renderer {
  readonly camera = new Camera();
  /** The contents as last drawn. Clicks are tested against these, since they are what the user sees. */
  contents: MapContents = { agents: [], entities: [], selected: undefined, isMoving: false };
  hovered: string | undefined;
  /** The view is fitted again on each resize, until the user pans or zooms. */
  #isFitted = true;
  #needsFit = true;
  /** By map: where the user had panned or zoomed to, on leaving it. */
  readonly #views = new Map<string | undefined, Pick<Camera, "centre" | "scale"> | undefined>();
  #drawnGround: unknown[] = [];
  #frame: number | undefined;
  readonly #sprites = new Sprites();
  readonly #crowd = new Crowd();
  readonly #observer: ResizeObserver;

  constructor(
    private readonly ground: HTMLCanvasElement,
    private readonly top: HTMLCanvasElement,
    private source: MapSource,
  ) {
    this.#observer = new ResizeObserver(() => {
      Object.assign(this.camera, { width: top.clientWidth, height: top.clientHeight });
      this.#needsFit = this.#isFitted;
      this.redraw();
    });
    this.#observer.observe(top);
  }

  show(source: MapSource): void {
    const [from, to] = [this.source.floor?.name, source.floor?.name];
    if (from !== to) {
      const { centre, scale } = this.camera;
      this.#views.set(from, this.#isFitted ? undefined : { centre, scale });
      Object.assign(this.camera, this.#views.get(to));
      this.#isFitted = !this.#views.get(to);
    }
    if (source.floor !== this.source.floor) this.#needsFit = this.#isFitted;
    this.source = source;
    this.redraw();
  }

  currentContents(): MapContents {
    return this.source.contents();
  }

  look(change: (camera: Camera) => void): void {
    change(this.camera);
    this.#isFitted = false;
    this.redraw();
  }

  /** Pans to a place if it is out of view. A view that is about to be fitted will show it anyway. */
  reveal(at: Point): void {
    const { camera } = this;
    if (camera.width && !this.#needsFit && !camera.shows(at)) this.look(() => Object.assign(camera, { centre: at }));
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
    const { camera, source } = this;
    const { floor, storey, palette } = source;
    this.#frame = undefined;
    if (camera.width === 0 || camera.height === 0) return;
    this.contents = source.contents();
    if (this.#needsFit) camera.fit(extentOf(floor, this.contents));
    this.#needsFit = false;

    const view = [
      floor,
      storey,
      palette,
      devicePixelRatio,
      camera.width,
      camera.height,
      camera.scale,
      ...camera.centre,
    ];
    if (view.some((part, index) => part !== this.#drawnGround[index]))
      drawGround(surfaceOf(this.ground, camera, palette), floor, storey);
    this.#drawnGround = view;

    const surface = surfaceOf(this.top, camera, palette);
    this.#sprites.prepare(surface, devicePixelRatio);
    drawContents(surface, this.contents, { floor, sprites: this.#sprites, crowd: this.#crowd, hovered: this.hovered });
    if (this.contents.isMoving) this.redraw();
  }
}

export function extentOf(floor: Floor | null, { agents, entities }: Pick<MapContents, "agents" | "entities">): Point[] {
  if (floor?.mesh) return floor.mesh.walls.flat();
  if (floor) {
    const { left, top, rows } = floor;
    return [
      [left, top],
      [left + (rows[0]?.length ?? 0), top + rows.length],
    ];
  }
  return [...agents, ...entities].flatMap(({ at: [x, y] }): Point[] => [
    [x - 2, y - 2],
    [x + 2, y + 2],
  ]);
}
