import { batch, computed, signal } from "@preact/signals";
import type { Snapshot } from "../schemas/live.ts";
import type {
  AgentView,
  EntityView,
  Json,
  LiveAgent,
  LiveScene,
  OrderView,
  Point,
  SceneRoutes,
  TownsfolkClient,
} from "../src/client/index.ts";
import { readDocument } from "../src/document/read.ts";
import { draftOf } from "./editor/drafts.ts";
import { Editor } from "./editor/editor.ts";
import { Feed } from "./feed.ts";
import { Floors } from "./floors.ts";
import { reportRefusal } from "./key.ts";
import { drawnAgentsOf, drawnEntitiesOf } from "./live-bodies.ts";
import type { MapContents } from "./map/contents.ts";
import { behaviourColours } from "./map/palette.ts";
import { Playback } from "./past/playback.ts";
import { apiFor, type SceneApi } from "./scene-api.ts";
import { attempt, dismissError } from "./ui/notices.tsx";
import { behavioursIn, idsIn, kindsIn, sensesIn } from "./world-facts.ts";

const RETRY_MS = 3_000;

/**
 * The scene that is open, now or in its past. A component that reads the scene through this is rendered again on each refresh.
 */
export class SceneModel {
  readonly api: SceneApi;
  readonly scene: SceneRoutes;
  readonly feed: Feed;
  readonly editor: Editor;
  readonly playback: Playback;
  /** The document of the world that the scene runs, or ran at the moment that is shown. */
  readonly world = computed<Json>(() => this.playback.shown.value?.world ?? this.#world.value);
  readonly isReady = signal(false);
  /** Counts snapshots. A snapshot may follow a rollback, so anything built from earlier events must start again. */
  readonly snapshots = signal(0);

  readonly #world = signal<Json>({});
  readonly #floors: Floors;
  readonly #colours = computed(() => behaviourColours(behavioursIn(this.world.value)));
  /** The revision of the world that has been fetched, or is being fetched. */
  #revision: string | undefined;
  #hasFailedToRead = false;
  #lastAction: Promise<unknown> = Promise.resolve();
  /** Where the user has put a player. It is drawn there until the scene has caught up. */
  #held: { id: string; at: Point } | undefined;

  constructor(
    readonly server: TownsfolkClient,
    readonly id: string,
  ) {
    this.api = apiFor(server, id);
    this.scene = this.api.scene;
    this.#floors = new Floors(this.scene);
    this.editor = new Editor(this.scene, draftOf(id), () => this.#undeclaredIds());
    this.feed = new Feed(this.scene, (snapshot) => this.#follow(snapshot));
    this.playback = new Playback(this.scene, this.feed);
  }

  get floors(): Floors {
    return this.playback.shown.value?.floors ?? this.#floors;
  }

  get #live() {
    this.feed.refreshes.value;
    return this.playback.shown.value ?? this.feed.live;
  }

  get t(): number {
    this.feed.refreshes.value;
    return this.playback.shown.value?.t ?? this.feed.t;
  }

  get summary(): LiveScene {
    return this.#live.scene as LiveScene;
  }

  get agents(): LiveAgent[] {
    return [...this.#live.agents.values()];
  }

  get entities(): EntityView[] {
    return [...this.#live.entities.values()];
  }

  get orders(): OrderView[] {
    return [...this.#live.orders.values()];
  }

  /** A world with no kinds runs as if interrupts did not exist, so the page leaves them out. */
  get hasInterrupts(): boolean {
    return kindsIn(this.world.value).length > 0;
  }

  /**
   * How many agents each behaviour controls. The world's behaviours are listed even at 0, so that the list does not
   * jump.
   */
  get behaviourCounts(): [behaviour: string | null, agents: number][] {
    const counts = new Map<string | null, number>(behavioursIn(this.world.value).map((name) => [name, 0]));
    for (const { behaviour } of this.#live.agents.values()) counts.set(behaviour, (counts.get(behaviour) ?? 0) + 1);
    return [...counts];
  }

  agent(id: string): AgentView | undefined {
    return this.#live.agent(id);
  }

  entity(id: string): EntityView | undefined {
    return this.#live.entities.get(id);
  }

  colourOf(behaviour: string | null): string {
    return this.#colours.value(behaviour);
  }

  contents(selected: string | undefined): MapContents {
    const past = this.playback.shown.peek();
    const { live, t, isRunning } = past
      ? { live: past, t: past.drawnTime, isRunning: this.playback.isPlaying.peek() }
      : this.feed;
    const archetype = live.agents.get(selected ?? "")?.archetype;
    const map = this.floors.shown.value?.name;
    const agents = drawnAgentsOf(live, map, t, this.#colours.value);
    const { entities, isGliding } = drawnEntitiesOf(live, map, this.#held);
    const senses = archetype === undefined ? undefined : sensesIn(this.world.value, archetype);
    return {
      agents,
      entities,
      selected,
      senses,
      isMoving: isGliding || (isRunning && agents.some(({ remainingPath }) => remainingPath)),
    };
  }

  /** Changes the scene, and shows any error to the user. */
  async act<T>(change: (scene: SceneRoutes) => Promise<T>): Promise<T | undefined> {
    // One at a time, so that quick presses reach the scene in order.
    const acting = this.#lastAction.then(() => attempt(() => change(this.scene)));
    this.#lastAction = acting;
    const result = await acting;
    // Some changes, such as a declined offer, send no frame.
    this.feed.markChanged();
    return result;
  }

  async movePlayer(id: string, at: Point, isDropped: boolean): Promise<void> {
    const held = { id, at };
    this.#held = held;
    this.feed.markChanged();
    if (!isDropped) return this.feed.live.move(at, undefined, id);
    // A move may wait seconds to be stored. A command is stored before it is answered.
    await attempt(() => this.feed.live.send({ type: "patchEntity", entity: id, body: { at } }));
    await this.feed.shown();
    if (this.#held === held) this.#held = undefined;
    this.feed.markChanged();
  }

  close(): void {
    this.playback.close();
    this.feed.close();
  }

  #undeclaredIds(): string[] {
    const { agents, entities } = this.feed.live;
    const declared = new Set(idsIn(this.world.value));
    return [...entities.keys(), ...agents.keys()].filter((id) => !declared.has(id));
  }

  #follow({ revision }: Snapshot): void {
    this.snapshots.value++;
    this.playback.restart();
    if (revision !== this.#revision) this.#readWorld(revision);
  }

  async #readWorld(revision: string): Promise<void> {
    const isRetry = this.#hasFailedToRead;
    this.#revision = revision;
    this.#hasFailedToRead = false;
    try {
      const [source, floor] = await Promise.all([this.scene.source(), this.scene.map()]);
      if (revision !== this.#revision) return;
      batch(() => {
        this.#world.value = readDocument(source.text) as Json;
        this.#floors.reset(floor);
        this.editor.receive(source);
        this.isReady.value = true;
      });
      if (isRetry) dismissError();
    } catch (error) {
      if (revision !== this.#revision) return;
      reportRefusal(error);
      this.#hasFailedToRead = true;
      // The next snapshot retries too, which is how a hidden tab that has stopped watching recovers.
      this.#revision = undefined;
      setTimeout(() => !this.#revision && this.feed.live.status !== "closed" && this.#readWorld(revision), RETRY_MS);
    }
  }
}
