import { type DrawnPosition, drawnPosition, walkingPosition } from "../core/drawn-position.ts";
import { Passing } from "../core/passing.ts";
import type { MapName } from "../core/position.ts";
import { Walls } from "../core/walls.ts";
import type { DrawnFigure } from "../scene/figures.ts";
import type { Scene as Engine } from "../scene/scene.ts";

/** Where to draw the bodies of a scene that runs in this process, as the client would. */
export class Drawing {
  readonly #walls = new Map<MapName, Walls>();
  readonly #passing = new Passing((map) => this.#wallsOn(map));
  #isStale = true;
  /** The figures that have been drawn at one tick of the engine, and at the last one before it. */
  #seen = { tick: 0, now: new Map<string, DrawnFigure>(), before: new Map<string, DrawnFigure>() };

  constructor(private readonly engine: () => Engine) {}

  /** Call this whenever time has passed or the scene has changed. */
  forget(): void {
    this.#isStale = true;
    this.#walls.clear();
  }

  /** `tick` may be a fraction short of the engine's. */
  positionOf(id: string, tick: number): DrawnPosition {
    const engine = this.engine();
    const tickSeconds = engine.world.clock.tick;
    const { at, facing, map, walk } = this.#asAt(tick, engine.figure(id));
    const position = walk ? walkingPosition(walk, tick, tickSeconds, map) : drawnPosition(at, facing, false, map);
    if (this.#isStale) {
      const figures = engine.figuresWithRoom().map((figure) => this.#asAt(tick, figure));
      this.#passing.update(figures, tick, tickSeconds);
    }
    this.#isStale = false;
    return this.#passing.stepAside(id, position);
  }

  /** The engine has already dropped a walk that ends at its tick, whose last step is still to be drawn. */
  #asAt(tick: number, figure: DrawnFigure): DrawnFigure {
    const latest = this.engine().tick;
    if (this.#seen.tick !== latest) this.#seen = { tick: latest, now: new Map(), before: this.#seen.now };
    this.#seen.now.set(figure.id, figure);
    const earlier = this.#seen.before.get(figure.id);
    return tick < latest && earlier?.walk?.arrives === latest ? earlier : figure;
  }

  #wallsOn(map: MapName): Walls {
    const walls = this.#walls.get(map) ?? new Walls(this.engine().map(map), map, this.engine().doors(map));
    this.#walls.set(map, walls);
    return walls;
  }
}
