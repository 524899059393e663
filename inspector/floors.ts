import { signal } from "@preact/signals";
import type { SceneRoutes } from "../src/client/index.ts";
import type { Floor } from "./map/contents.ts";
import { attempt } from "./ui/notices.tsx";

/** A scene's maps, each fetched when it is first shown. */
export class Floors {
  /** It changes only once the next has come, so that no body is drawn on the wrong ground. */
  readonly shown = signal<Floor | null>(null);
  #first: Floor | null = null;
  #fetched = new Map<string, Floor | null>();
  #wanted: string | undefined;

  constructor(private readonly scene: Pick<SceneRoutes, "map">) {}

  /** Starts again, from the first map of a world that has just been read. */
  reset(first: Floor | null): void {
    this.#first = first;
    this.#fetched = new Map(first?.name === undefined ? [] : [[first.name, first]]);
    if (!this.shown.peek()) this.shown.value = first;
    this.show(this.#wanted);
  }

  /** Shows the first map if the world has none of that name. */
  async show(name: string | undefined): Promise<void> {
    this.#wanted = name;
    const fetched = this.#fetched;
    const isKnown = name !== undefined && this.#first?.maps?.includes(name);
    const floor = isKnown ? (fetched.get(name) ?? (await attempt(() => this.scene.map({ name })))) : this.#first;
    if (floor === undefined) return;
    if (isKnown) fetched.set(name, floor);
    const isCurrent = name === this.#wanted && fetched === this.#fetched;
    if (isCurrent && JSON.stringify(floor) !== JSON.stringify(this.shown.peek())) this.shown.value = floor;
  }
}
