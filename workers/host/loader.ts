import type { SceneEvent } from "../../schemas/events.ts";
import { ownerOf } from "../../schemas/own.ts";
import { readWallClock } from "../../src/clock/time-zone.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { Extensions } from "../../src/model/extensions.ts";
import type { World } from "../../src/model/world.ts";
import { Scene, type SceneOptions } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import { causeOf } from "../core/log.ts";
import type { SentWorld } from "../core/protocol.ts";
import { checkWebhookUrls } from "../core/webhook-urls.ts";
import { EventHash } from "../history/event-hash.ts";
import type { Beginning } from "../history/recorder.ts";
import { newPeers } from "../peers/peers.ts";
import type { SceneParts } from "../scene/hosted-scene.ts";
import { withPlaceholders } from "../scene/missing-extensions.ts";
import { newPace } from "../scene/pace.ts";
import { newCounters } from "../scene/usage-meter.ts";
import type { Header } from "../storage/format.ts";
import { replay } from "../storage/journal.ts";
import type { StoredScene } from "../storage/scene-store.ts";
import { Runtime, type Services } from "./runtime.ts";

const DIFFERENCES_LOGGED = 20;

/** In the object of an own agent, the world's agents are never spawned, though its trees may still name them. */
function worldFor(id: string, document: unknown, extensions: Extensions): World {
  const world = loadWorld(document, extensions);
  return ownerOf(id) === undefined ? world : { ...world, warnings: world.warnings, agents: [] };
}

/** Collects the events of tick 0 for webhooks, handlers and history. A large crowd emits more of them than the engine's log keeps. */
function withFirstEvents(world: World, options: SceneOptions): [Scene, SceneEvent[]] {
  const events: SceneEvent[] = [];
  let isWanted = true;
  const scene = Scene.create(world, { ...options, listener: (event) => isWanted && events.push(event) });
  isWanted = false;
  return [scene, events.splice(0)];
}

/** Brings a scene into memory, from a world or from storage. */
export class Loader {
  readonly #services: Services;
  readonly #extensions: Extensions;
  /** The object started with no sockets, so any that the stored scene had were cut off by a crash or a restart. */
  #hasLostSockets: boolean;

  constructor(services: Services, extensions: Extensions = {}) {
    this.#services = services;
    this.#extensions = extensions;
    this.#hasLostSockets = services.platform.openSockets().length === 0;
  }

  /** Nothing is stored until the new scene is committed. */
  create(id: string, world: SentWorld, bundled: boolean): Runtime {
    const { clock, log, uniqueId, poster } = this.#services.platform;
    const header = { id, instance: uniqueId(), etag: uniqueId(), salt: uniqueId(), bundled };
    const document = JSON.parse(world.json);
    checkWebhookUrls(document, poster);
    const compile = (document: unknown) => worldFor(id, document, this.#extensions);
    const options = {
      orderPrefix: uniqueId(),
      compile,
      wallClock: this.#wallClock,
      log: (line: string) => log.info(line, { scene: id }),
    };
    const [scene, events] = withFirstEvents(compile(document), options);
    this.#hasLostSockets = false;
    const now = clock.now();
    const state = {
      pace: newPace(now),
      counters: newCounters(now),
      epoch: uniqueId(),
      isLive: false,
      players: [],
      peers: newPeers(),
    };
    const parts = {
      header,
      scene,
      state,
      generation: 0,
      commits: [],
      isSetAside: false,
      beginning: { events },
      compile: this.#compilerFor(id),
    };
    const runtime = new Runtime(this.#services, parts);
    runtime.hosted.storeWorld(world, header);
    for (const event of events) {
      runtime.outbox.add(event);
      runtime.handlers.add(event);
    }
    return runtime;
  }

  /**
   * Loads the stored scene. Being killed for CPU or memory cannot be caught, so each attempt is counted in storage
   * before it starts, and the next commit clears the count. Too many attempts in a row set the scene aside.
   */
  async wake(header: Header): Promise<Runtime> {
    const { platform, store } = this.#services;
    const stored = store.read();
    const attempts = store.attempts(stored);
    if (attempts >= HOST_LIMITS.attempts) return this.#setAside(header, stored);
    store.writeAttempts(stored, attempts + 1);
    await platform.rows.sync();
    try {
      return this.#restore(header, stored, false);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // This deployment is at fault, not the scene, so the attempt does not count.
      store.writeAttempts(stored, attempts);
      const fix = "deploy one that can and update its world there, or DELETE it";
      const message = `this deployment cannot run the stored scene (${fix}): ${error.message}`;
      throw new Refusal("conflict", message, error.errors);
    }
  }

  readonly #wallClock = (zone: string, now = this.#services.platform.clock.now()) => readWallClock(zone, now);

  #setAside(header: Header, stored: StoredScene): Runtime {
    const { platform } = this.#services;
    const log = platform.log.with({ scene: header.id });
    platform.alarm.set(null);
    log.error("the scene is set aside, having failed to wake", { attempts: HOST_LIMITS.attempts });
    try {
      return this.#restore(header, stored, true);
    } catch (error) {
      log.error("the checkpoint cannot be read", causeOf(error));
      throw new Refusal(
        "conflict",
        "this scene is set aside and its state cannot be read; GET its world, or DELETE it",
      );
    }
  }

  #restore(header: Header, { checkpoint, journal }: StoredScene, isSetAside: boolean): Runtime {
    const { platform, store } = this.#services;
    const log = platform.log.with({ scene: header.id });
    let isReplaying = true;
    const compile = this.#compilerFor(header.id);
    const world = compile(store.world("json"), header.registered);
    const eventHash = new EventHash(checkpoint.history?.eventHash);
    const scene = Scene.restore(world, checkpoint.engine, {
      events: checkpoint.events,
      wallClock: this.#wallClock,
      compile: (document) => worldFor(header.id, document, this.#extensions),
      log: (line) => isReplaying || log.info(line),
    });
    const stopListening = scene.listen(eventHash.add);
    const differences = replay(scene, journal, !isSetAside);
    stopListening();
    isReplaying = false;
    for (const difference of differences.slice(0, DIFFERENCES_LOGGED))
      log.warn("the scene differs on replay", { difference });

    const { state, generation } = journal.at(-1) ?? checkpoint;
    // A watched scene whose clock runs never hibernates, so it was stopped, and may have lost events that it sent.
    const wasRunning = world.definition.clock.mode === "realtime" && !state.pace.paused;
    const wasWatched = state.isLive;
    const isUnclean = wasWatched && (wasRunning || this.#hasLostSockets);
    if (isUnclean || differences.length > 0) state.epoch = platform.uniqueId();
    this.#hasLostSockets = false;
    const commits = [checkpoint, ...journal];
    const beginning: Beginning = {
      record: checkpoint.history,
      commands: journal.flatMap(({ commands }) => commands),
      eventHash: eventHash.value,
      size: checkpoint.engine.length,
      fault: isSetAside ? "setAside" : differences.length > 0 ? "diverged" : undefined,
    };
    return new Runtime(this.#services, { header, scene, state, generation, commits, isSetAside, beginning, compile });
  }

  /** Compiles a stored world, which may name code that is no longer registered. */
  #compilerFor(id: string): SceneParts["compile"] {
    return (json, registered) => worldFor(id, JSON.parse(json), withPlaceholders(this.#extensions, registered));
  }
}
