import type { MapView } from "../../../schemas/http.ts";
import type { MapName } from "../../core/position.ts";
import { Walls } from "../../core/walls.ts";
import type { Mirror } from "./mirror.ts";

const RETRY_MS = 5_000;

/** The walls that walkers must not be drawn in. A map is fetched when someone on it is first drawn. */
export class MapWalls {
  #revision: string | undefined;
  #fetched = new Map<MapName, { view?: MapView; retryAt: number }>();
  readonly #walls = new Map<MapName, Walls>();

  constructor(
    private readonly mirror: Mirror,
    private readonly fetchMap: (map: MapName) => Promise<MapView>,
  ) {}

  /** Forgets the maps if the world has been changed. */
  keepFor(revision: string): void {
    if (revision !== this.#revision) this.#fetched = new Map();
    this.#revision = revision;
  }

  forgetDoors(): void {
    this.#walls.clear();
  }

  /** Undefined until the map has come. */
  on(map: MapName): Walls | undefined {
    const known = this.#walls.get(map);
    if (known) return known;
    const view = this.#viewOf(map);
    if (view === undefined) return undefined;
    const walls = new Walls(view, map, this.mirror.entities.values());
    this.#walls.set(map, walls);
    return walls;
  }

  #viewOf(map: MapName): MapView | undefined {
    const fetched = this.#fetched;
    const entry = fetched.get(map);
    if (entry && performance.now() < entry.retryAt) return entry.view;
    fetched.set(map, { retryAt: Infinity });
    this.fetchMap(map).then(
      (view) => fetched.set(map, { view, retryAt: Infinity }),
      () => fetched.set(map, { retryAt: performance.now() + RETRY_MS }),
    );
    return undefined;
  }
}
