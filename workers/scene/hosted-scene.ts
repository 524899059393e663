import type { AnyCommand } from "../../schemas/commands.ts";
import type { ClockPatch, SceneView, WorldResult } from "../../schemas/http.ts";
import type { Travellers } from "../../schemas/travel.ts";
import type { OrderView } from "../../schemas/views.ts";
import { fingerprint } from "../../src/core/hash.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { Archive } from "../../src/relations/archive.ts";
import type { Scene } from "../../src/scene/scene.ts";
import { RollbackNeeded } from "../core/failure.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Logger } from "../core/log.ts";
import type { Platform } from "../core/platform.ts";
import type { IdempotencyKey, SentWorld, Success } from "../core/protocol.ts";
import { checkWebhookUrls } from "../core/webhook-urls.ts";
import { Past } from "../history/past.ts";
import { type Beginning, Recorder } from "../history/recorder.ts";
import type { ReplayServices } from "../history/replayer.ts";
import { bucketsAt, type RollbackTarget } from "../history/rollback.ts";
import { CommitWriter } from "../storage/commit-writer.ts";
import type { Header, HostRecord, HostState } from "../storage/format.ts";
import { acknowledgedOf } from "../storage/journal.ts";
import { Receipts } from "../storage/receipts.ts";
import { RelationArchive } from "../storage/relation-archive.ts";
import type { SceneStore } from "../storage/scene-store.ts";
import { keepRenames, swapRelations } from "./absent-relations.ts";
import { CachedAlarm } from "./cached-alarm.ts";
import { type Change, CommitPolicy } from "./commit-policy.ts";
import { extensionNamesIn } from "./missing-extensions.ts";
import { Pace } from "./pace.ts";
import { UsageMeter } from "./usage-meter.ts";
import { WakeSchedule } from "./wake-schedule.ts";

export type WorldUpdate = Pick<WorldResult, "changed" | "warnings" | "restarted" | "dropped">;

/** A scene that has just been created or restored, and the host's data about it. */
export interface SceneParts {
  header: Header;
  scene: Scene;
  state: HostState;
  generation: number;
  /** The checkpoint and each journal entry since, oldest first. */
  commits: HostRecord[];
  isSetAside: boolean;
  beginning: Beginning;
  compile: ReplayServices["compile"];
}

/** What the outputs add to a commit. */
export type OutputRecords = Pick<HostState, "players" | "peers"> & Pick<HostRecord, "outbox" | "handlers">;

const REPLACED = "another world was PUT in place of the bundled one";

/** The engine refuses to checkpoint a scene that has grown too large. */
function orRollBack<T>(checkpointing: () => T): T {
  try {
    return checkpointing();
  } catch (error) {
    throw error instanceof Refusal ? new RollbackNeeded(error) : error;
  }
}

/** The engine's scene, tied to the wall clock and to storage. Every change goes through here to be committed. */
export class HostedScene {
  /** For reading only: a change made directly would not be journaled. */
  readonly scene: Scene;
  readonly epoch: string;
  readonly pace: Pace;
  readonly wakes: WakeSchedule;
  readonly meter: UsageMeter;
  readonly receipts: Receipts;
  readonly past: Past;
  readonly log: Logger;
  /** The relations about those who are away, for a save or a traveller. */
  readonly archive: Archive = (holders) => this.#relations.read(holders);
  header: Header;
  /** The scene failed to load too often, so it runs no ticks until it is given a world or a save. */
  isSetAside: boolean;
  /** Whether the Worker bundles a world for this id, and why the scene refused that world when it woke. */
  hasBundledWorld = false;
  bundleRefusal: string | undefined;
  /** Goes up whenever the scene changes so much that sockets need a new snapshot. */
  snapshotVersion = 0;
  /** The time at which the current batch began. */
  now: number;

  readonly #platform: Platform;
  readonly #store: SceneStore;
  readonly #policy: CommitPolicy;
  readonly #writer: CommitWriter;
  readonly #recorder: Recorder;
  readonly #relations: RelationArchive;
  readonly #alarm: CachedAlarm;
  readonly #resetListeners: (() => void)[] = [];
  #ordersShown = new Set<string>();

  constructor(
    platform: Platform,
    store: SceneStore,
    { header, scene, state, generation, commits, isSetAside, beginning, compile }: SceneParts,
  ) {
    this.now = platform.clock.now();
    this.scene = scene;
    this.header = header;
    this.isSetAside = isSetAside;
    this.epoch = state.epoch;
    const recorder = new Recorder(this, store.records, beginning);
    this.#recorder = recorder;
    this.past = new Past(this, recorder, { clock: platform.clock, compile });
    this.pace = new Pace(scene, state.pace);
    this.wakes = new WakeSchedule(scene, this.pace);
    this.meter = new UsageMeter(state.counters, scene.steps);
    const retries = commits.map(({ retries }) => retries);
    this.receipts = new Receipts(store.records, header.salt, retries, this.now);
    this.log = platform.log.with({ scene: header.id });
    this.#platform = platform;
    this.#store = store;
    this.#policy = new CommitPolicy(scene, this.pace);
    this.#writer = new CommitWriter(store, scene, generation);
    this.#relations = new RelationArchive(store.records, header.salt, (bucket, read) =>
      recorder.keepBucket(bucket, read),
    );
    // Everyone who is here had their relations loaded before the last commit.
    scene.takeMoves();
    this.#alarm = new CachedAlarm(platform.alarm);
  }

  /** What may be read of the commit policy. */
  get commits(): Readonly<Pick<CommitPolicy, "dueAt" | "durableSeq" | "isDue">> {
    return this.#policy;
  }

  /** The engine steps taken since the scene was loaded, in the present and in replays of the past. */
  get steps(): number {
    return this.scene.steps + this.past.steps;
  }

  world(as: keyof SentWorld): string {
    return this.#writer.world(as);
  }

  view(): SceneView {
    const summary = this.scene.summary();
    const { paused, speed, slipped } = this.pace.state;
    return {
      id: this.header.id,
      ...summary,
      clock: { ...summary.clock, paused, speed, slipped },
      setAside: this.isSetAside,
      bundled: this.hasBundledWorld || undefined,
      outdated: this.hasBundledWorld && !this.header.bundled ? REPLACED : this.bundleRefusal,
      usage: this.meter.usage(this.now),
    };
  }

  /** Returns the open orders, and makes sure that this batch's commit stores them before the game hears of them. */
  showOrders(): OrderView[] {
    const orders = this.scene.orders();
    const mayBeUnstored = this.scene.seq > this.#policy.durableSeq;
    if (mayBeUnstored && orders.some(({ id }) => !this.#ordersShown.has(id))) this.markDirty("orderShown");
    this.#ordersShown = new Set(orders.map(({ id }) => id));
    return orders;
  }

  /** Says what has changed. The commit policy decides how soon it is stored. */
  markDirty(change: Change): void {
    this.#policy.note(change, this.now);
  }

  /** Calls `listener` after each new world, loaded save or rollback. */
  onReset(listener: () => void): void {
    this.#resetListeners.push(listener);
  }

  startBatch(): void {
    this.now = this.#platform.clock.now();
    this.meter.wake(this.now);
    this.past.releaseIfIdle(this.now);
  }

  noteAlarm(): void {
    this.meter.counters.alarms++;
    this.#alarm.rang();
    this.wakes.noteAlarm(this.now);
    this.markDirty("alarmRang");
  }

  addReceipt(key: IdempotencyKey, answer: Success): void {
    this.receipts.add(key, answer, this.now);
    if (key.by === "client") this.markDirty("receipt");
  }

  apply(command: AnyCommand, change: "command" | "move" = "command", wantsView = change === "command"): unknown {
    const journal = () => this.#journal(command, change, wantsView);
    const result = command.type === "forgetPlayer" ? this.#recorder.forget(command.player, journal) : journal();
    if (command.type === "forgetPlayer") this.#relations.take(command.player, true);
    this.#swapRelations();
    return result;
  }

  /** The swap needs no commit of its own: it is stored with whatever caused it, or lost with it and done again. */
  #swapRelations(): void {
    swapRelations(this.scene, this.#relations, (command) => this.#journal(command, "relationsSwapped"));
  }

  #journal(command: AnyCommand, change: Change, wantsView = true): unknown {
    const journaled = { tick: this.scene.tick, command: JSON.stringify(command) };
    const result = this.scene.apply(command, wantsView);
    this.#writer.addCommand({ ...journaled, ...acknowledgedOf(command, result) });
    this.#recorder.addCommand(journaled);
    this.pace.forgetForecasts();
    this.markDirty(change);
    return result;
  }

  loadSave(body: unknown, agents?: Iterable<unknown>): Travellers {
    const travellers = this.#recorder.change("save", () => this.scene.loadSave(body, agents, this.archive));
    this.#relations.clear();
    this.#reset("save");
    return travellers;
  }

  /** `undo` is null if history had to stop. */
  rollBack(target: RollbackTarget): { undo: string | null; travellers: Travellers } {
    const recorder = this.#recorder;
    const { segment, world, checkpoint, sent, etag, archiveChanges } = target;
    const goBack = () => {
      const buckets = bucketsAt(recorder, segment);
      const travellers = this.scene.rollBack(world, checkpoint, this.archive);
      this.#relations.restore(buckets);
      for (const [subject, relations] of archiveChanges) {
        if (relations) this.#relations.add(subject, relations);
        else this.#relations.take(subject);
      }
      return travellers;
    };
    const travellers = recorder.change("rollback", goBack, segment);
    if (etag !== this.header.etag) {
      // Otherwise the next wake would bring back the bundled world.
      const rolledBack = this.header.bundled
        ? (this.header.rolledBack ?? fingerprint(this.world("source")))
        : undefined;
      this.storeWorld(sent, { ...this.header, etag, rolledBack });
    }
    this.#reset("rollback");
    return { undo: recorder.latestId?.toString() ?? null, travellers };
  }

  /** For an own agent, who is added to a scene that was created empty. */
  runFirstTick(): void {
    this.#recorder.change("start", () => this.scene.runFirstTick());
    this.markDirty("firstTick");
  }

  changeClock(patch: ClockPatch): void {
    this.pace.change(patch, this.now);
    this.markDirty("clock");
  }

  advance(seconds: number): void {
    const { scene } = this;
    const from = scene.t;
    const part = this.pace.partOfTick(this.now);
    const { advanceSteps, advanceRawSteps } = HOST_LIMITS;
    if (!scene.advanceTo(scene.tick + scene.ticksIn(seconds), advanceSteps, advanceRawSteps)) {
      const message = `too much work for one request; advance this scene by under ${Math.floor(scene.t - from)} s at a time`;
      throw new RollbackNeeded(Refusal.invalid([{ path: "seconds", message }]));
    }
    this.pace.anchor(this.now, part);
    this.markDirty("clock");
  }

  updateWorld(world: SentWorld, { force = false, dryRun = false, bundled = false }): WorldUpdate {
    const body = JSON.parse(world.json);
    checkWebhookUrls(body, this.#platform.poster);
    const isNew = !dryRun && (world.source !== this.world("source") || world.json !== this.world("json"));
    const apply = () => this.scene.apply({ type: "updateWorld", body, force, dryRun }) as WorldUpdate;
    const before = this.scene.world;
    const update = isNew ? this.#recorder.change("world", apply) : apply();
    if (dryRun) return update;
    keepRenames(before, this.scene.world, this.#relations);
    if (update.changed || this.isSetAside) this.#reset("world");
    if (isNew)
      this.storeWorld(world, { ...this.header, etag: this.#platform.uniqueId(), bundled, rolledBack: undefined });
    this.markDirty("command");
    return update;
  }

  /** Adds a world that the engine is already running to the next commit. */
  storeWorld(world: SentWorld, header: Header): void {
    if (header.etag !== this.header.etag) this.#recorder.keepWorld();
    this.header = { ...header, registered: extensionNamesIn(this.scene.world.extensions) };
    this.bundleRefusal = undefined;
    this.snapshotVersion++;
    this.#writer.addWorld(this.header, world);
    this.markDirty("world");
  }

  /** Stores every change in one transaction, and sets the alarm for the scene or its outputs, whichever is sooner. */
  commit(outputsAlarm: number, storeOutputs: (isCheckpoint: boolean) => OutputRecords): void {
    const { now, epoch, pace } = this;
    const { counters } = this.meter;
    const { records } = this.#store;
    // A tree may have spawned or removed someone.
    this.#swapRelations();
    const sceneAlarm = orRollBack(() => this.wakes.nextAlarm(now, outputsAlarm < Infinity));
    const alarmAt = Math.min(sceneAlarm, outputsAlarm);
    this.meter.countWork(this.#platform.clock.now(), this.steps);
    const movesAlarm = !this.#alarm.isCloseEnough(alarmAt, now, alarmAt === this.wakes.lookAhead.quietUntil);
    const hostRecord = (checkpoint?: string[]): HostRecord => {
      const isCheckpoint = checkpoint !== undefined;
      const history = this.#recorder.commit(checkpoint);
      const { players, peers, ...queues } = storeOutputs(isCheckpoint);
      this.#relations.store();
      const state = { pace: pace.state, counters, epoch, isLive: pace.isWatched, players, peers };
      const retries = this.receipts.store(isCheckpoint, now);
      // Counted before the state is stored, since an object that then hibernates would forget them.
      counters.rowsWritten += records.takeRowsWritten();
      return { state, retries, ...queues, history };
    };
    // The commit's own first row and the alarm are counted in advance, so that the stored count includes them.
    counters.rowsWritten += records.takeRowsWritten() + (movesAlarm ? 2 : 1);
    const needsCheckpoint = this.#policy.needsCheckpoint || this.#recorder.needsCheckpoint;
    const write = () => this.#writer.write(now, needsCheckpoint, hostRecord);
    orRollBack(() => this.#platform.rows.transaction(write));
    counters.rowsWritten += records.takeRowsWritten() - 1;
    this.#policy.committed();
    if (movesAlarm) this.#alarm.set(alarmAt);
  }

  /** A new world, a save or a rollback may move the scene's tick, so the wall clock is anchored again. */
  #reset(cause: "world" | "save" | "rollback"): void {
    this.isSetAside = false;
    this.snapshotVersion++;
    this.pace.forgetForecasts();
    this.pace.anchor(this.now);
    this.markDirty(cause);
    this.#swapRelations();
    for (const listener of this.#resetListeners) listener();
  }
}
