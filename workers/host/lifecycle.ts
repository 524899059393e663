import { ownerOf } from "../../schemas/own.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { HostRefusal } from "../core/failure.ts";
import { causeOf } from "../core/log.ts";
import type { Platform } from "../core/platform.ts";
import type { IdempotencyKey, SceneAsk, SceneRequest, SentWorld, StorageAsk, Success } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { Header } from "../storage/format.ts";
import { Receipts } from "../storage/receipts.ts";
import type { SceneStore } from "../storage/scene-store.ts";
import { checkRevision, DONE, worldAnswer } from "./answer.ts";
import { updateBundledWorld } from "./bundled-world.ts";
import { Loader } from "./loader.ts";
import type { HostOptions } from "./options.ts";
import { inField } from "./own-agent.ts";
import type { Runtime, Services } from "./runtime.ts";

export function noSuchScene(id: string): Refusal {
  const agent = ownerOf(id);
  if (agent === undefined)
    return new Refusal("notFound", `no scene ${JSON.stringify(id)}; PUT a world at its address to create it`);
  return new Refusal(
    "notFound",
    `no agent of its own ${JSON.stringify(agent)}; PUT { world, agent } at /v1/agents/{agent} to create it`,
  );
}

/** Creates a scene, holds it in memory, and deletes it. */
export class SceneLifecycle {
  readonly #platform: Platform;
  readonly #options: HostOptions;
  readonly #store: SceneStore;
  readonly #loader: Loader;
  #runtime: Runtime | undefined;

  constructor(services: Services, options: HostOptions) {
    this.#platform = services.platform;
    this.#options = options;
    this.#store = services.store;
    this.#loader = new Loader(services, options.extensions);
  }

  /** Undefined while the scene is not in memory. */
  get runtime(): Runtime | undefined {
    return this.#runtime;
  }

  /** Undefined when there is no scene. */
  header(): Header | undefined {
    return this.#runtime?.hosted.header ?? this.#store.header();
  }

  async wake(header: Header): Promise<Runtime> {
    this.#runtime = await this.#loader.wake(header);
    return this.#runtime;
  }

  /** Call when memory can no longer be trusted to match storage. The next batch loads the scene again. */
  unload(): void {
    this.#runtime = undefined;
  }

  async create({ scene: id, ask, once }: SceneRequest<SceneAsk & { type: "putWorld" }>): Promise<Success> {
    checkRevision(ask.ifMatch, undefined);
    const runtime = this.#loader.create(id, ask.world, false);
    const { hosted } = runtime;
    hosted.meter.counters.requests++;
    this.updateBundledWorld(hosted);
    const update = { changed: true, warnings: hosted.scene.world.warnings, restarted: [], dropped: [] };
    const success = { ...worldAnswer(runtime, update), created: !ask.dryRun };
    if (once) hosted.addReceipt(once, success);
    if (!ask.dryRun) await this.#firstCommit(runtime);
    return success;
  }

  /** Creates the object of an own agent. `serve` answers the request, and nothing is stored unless it succeeds. */
  async createOwn(id: string, world: SentWorld, serve: (runtime: Runtime) => Success): Promise<Success> {
    const runtime = inField("world", () => this.#loader.create(id, world, false));
    runtime.hosted.meter.counters.requests++;
    const success = serve(runtime);
    await this.#firstCommit(runtime);
    return success;
  }

  async createBundled(id: string): Promise<void> {
    const world = this.#options.bundledWorld?.(id);
    if (!world) throw noSuchScene(id);
    let runtime: Runtime;
    try {
      runtime = this.#loader.create(id, world, true);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The caller may be a player, who neither made the mistake nor can mend it.
      const cause = "the world that the Worker bundles for this scene was refused";
      this.#platform.log.error(cause, { scene: id, ...causeOf(error) });
      throw new Refusal(error.kind, `${cause}: ${error.message}`, error.errors);
    }
    runtime.hosted.hasBundledWorld = true;
    await this.#firstCommit(runtime);
  }

  /** A deploy may have changed the bundled world since the scene was stored. */
  updateBundledWorld(hosted: HostedScene): void {
    if (this.#options.bundledWorld) updateBundledWorld(hosted, this.#options.bundledWorld);
  }

  async answerFromStorage({ scene: id, ask, once }: SceneRequest<StorageAsk>): Promise<Success> {
    if (ask.type === "getWorld" && !this.header()) await this.createBundled(id);
    const header = this.header();
    switch (ask.type) {
      case "getWorld":
        return { ok: true, body: this.#store.world(ask.as), etag: header?.etag };
      case "relist":
        await this.#platform.listing.settle(id, header !== undefined);
        return DONE;
      case "delete":
        if (header && once?.by === "client") this.#checkUnused(once, header);
        if (header && !ask.force) this.#checkNobodyLeaving();
        if (header) await this.#withListing(id, false, () => this.#erase());
        // A deleted scene keeps no receipts, so a delete that may be a repeat is answered as a success.
        else if (once?.by !== "client" && !once?.isRetry) throw noSuchScene(id);
        return DONE;
    }
  }

  #checkNobodyLeaving(): void {
    const { journeys } = this.#runtime?.peers.departures.state ?? this.#store.lastState().peers.departures;
    if (!journeys[0]) return;
    const fix = "try again in a moment, or add ?force=true to delete it though they may be lost";
    throw new HostRefusal(503, `agents are still on their way to ${JSON.stringify(journeys[0].destination)}; ${fix}`);
  }

  /** Refuses an idempotency key that was used for a different request. */
  #checkUnused(once: IdempotencyKey, { salt }: Header): void {
    const now = this.#platform.clock.now();
    new Receipts(this.#store.records, salt, [], now).find(once, now);
  }

  #firstCommit(runtime: Runtime): Promise<void> {
    return this.#withListing(runtime.hosted.header.id, true, () => {
      runtime.commit();
      runtime.hosted.meter.sleep();
      this.#runtime = runtime;
    });
  }

  async #erase(): Promise<void> {
    this.unload();
    // Clearing the alarm is itself a write, which would leave the object with storage to bill if it came last.
    this.#platform.alarm.set(null);
    await this.#platform.rows.deleteAll();
  }

  /** Creates or deletes the scene, with its directory entry marked as in doubt until that is done. */
  async #withListing(id: string, exists: boolean, change: () => void | Promise<void>): Promise<void> {
    const { listing, log } = this.#platform;
    await listing.doubt(id).catch(() => {
      throw new HostRefusal(503, "the list of scenes cannot be reached; try again in a moment");
    });
    await change();
    await listing
      .settle(id, exists)
      .catch((error) => log.warn("the list of scenes is left in doubt", { scene: id, ...causeOf(error) }));
  }
}
