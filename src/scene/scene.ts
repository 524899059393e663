import type { AnyCommand, AnyCommandType, Command } from "../../schemas/commands.ts";
import type { WallClock } from "../../schemas/days.ts";
import type { SceneEvent } from "../../schemas/events.ts";
import { Save } from "../../schemas/save.ts";
import type { Travellers } from "../../schemas/travel.ts";
import type { SceneSummary } from "../../schemas/views.ts";
import { stayOnWallTime } from "../clock/set.ts";
import { readWallClock } from "../clock/time-zone.ts";
import { NEVER } from "../core/clock.ts";
import { validate } from "../document/validate.ts";
import { EventLog } from "../model/event-log.ts";
import type { Stage } from "../model/stage.ts";
import type { Tracer } from "../model/tracer.ts";
import type { World } from "../model/world.ts";
import { carryArchived, NO_ARCHIVE, takeMoves } from "../relations/archive.ts";
import { RelationStore } from "../relations/store.ts";
import { loadWorld } from "../world/load.ts";
import { readCheckpoint } from "./checkpoint.ts";
import { type Answers, checkCommand, runCommand } from "./commands/commands.ts";
import { stageFromSave, validatedAgents } from "./load-save.ts";
import { stageFromPast } from "./rollback.ts";
import { SceneReader } from "./scene-reader.ts";
import { firstStage, stageFromCheckpoint } from "./stages.ts";
import { Ticker } from "./ticker.ts";
import { updateWorld, type WorldUpdate } from "./update/update.ts";
import { summaryOf } from "./views.ts";

export interface SceneOptions {
  /** Update every agent on every tick. It gives the same events, slowly. */
  everyTick?: boolean;
  /** Where `interrupts.log` writes; by default the console. */
  log?: (line: string) => void;
  /** Starts the id of every order, to tell one scene's from another's. */
  orderPrefix?: string;
  /** Hears every event, those of tick 0 too. */
  listener?: (event: SceneEvent) => void;
  tracer?: Tracer | undefined;
  /** Compiles the world of a live update; by default with the present world's extensions. */
  compile?: (document: unknown) => World;
  /** For `restore`: the `keptEvents()` of the scene that was checkpointed. */
  events?: readonly SceneEvent[];
  /** Reads the wall clock for a world with a `timeZone`. `now` is given if the scene already knows the instant. */
  wallClock?: (zone: string, now?: number) => WallClock;
}

type Results = Answers & {
  updateWorld: WorldUpdate;
  loadSave: SceneSummary;
};

const wallClockAtEpoch = (zone: string, now = 0) => readWallClock(zone, now);

function eventLog(seq: number, { events, listener, tracer }: SceneOptions): EventLog {
  const log = new EventLog(seq, events);
  if (listener) log.listeners.add(listener);
  log.tracer = tracer;
  return log;
}

/** A running world: a pure function of that world and of the commands that it is given. */
export class Scene extends SceneReader {
  /** Called whenever time is about to move on. It may read the scene and checkpoint it, but not change it. */
  beforeTick: (() => void) | undefined;

  #ticker: Ticker;
  readonly #everyTick: boolean;
  readonly #wallClock: (zone: string, now?: number) => WallClock;
  readonly #compile: (document: unknown) => World;

  private constructor(stage: Stage, { everyTick = false, compile, wallClock = wallClockAtEpoch }: SceneOptions) {
    super();
    this.#wallClock = wallClock;
    this.#compile = compile ?? ((document) => loadWorld(document, this.world.extensions));
    this.#everyTick = everyTick;
    this.#ticker = this.#mount(stage);
  }

  /** Runs tick 0. */
  static create(world: World, options: SceneOptions = {}): Scene {
    const { log = console.log, orderPrefix = "order-", wallClock = wallClockAtEpoch } = options;
    const wall = world.clock.timeZone === null ? null : wallClock(world.clock.timeZone);
    const scene = new Scene(firstStage(world, eventLog(0, options), log, orderPrefix, wall), options);
    scene.runFirstTick();
    return scene;
  }

  /** Goes on exactly where a `checkpoint()` of a scene of the same world left off. */
  static restore(world: World, checkpoint: string, options: SceneOptions = {}): Scene {
    const read = readCheckpoint(world, checkpoint);
    const stage = stageFromCheckpoint(world, read, eventLog(read.seq, options), options.log ?? console.log);
    return new Scene(stage, options);
  }

  /** A host that creates a scene empty calls this again once it has filled it. */
  runFirstTick(): void {
    this.#ticker.run(true);
  }

  #mount(stage: Stage): Ticker {
    const old = this.#ticker?.stage;
    this.#ticker = new Ticker(stage, this.#everyTick);
    if (old) stayOnWallTime(old, stage, this.#wallClock);
    return this.#ticker;
  }

  protected get stage(): Stage {
    return this.#ticker.stage;
  }

  advance(seconds: number): this {
    this.advanceTo(this.tick + this.ticksIn(seconds));
    return this;
  }

  /** False if it stopped short, between two ticks, for having done both `maxSteps` and `minUnweightedSteps` of work. */
  advanceTo(tick: number, maxSteps = Number.POSITIVE_INFINITY, minUnweightedSteps = 0): boolean {
    return this.#ticker.advanceTo(tick, maxSteps, minUnweightedSteps, this.beforeTick);
  }

  /**
   * The first tick, up to `tick`, that will have a wanted event if no command comes; or else the last tick that
   * `maxSteps` reached. No listener or log hears of it, and only `steps` changes. The scene itself runs ahead and is
   * then restored, so that two copies of its state are never in memory together.
   */
  lookAhead(tick: number, maxSteps: number, isWanted: (event: SceneEvent) => boolean): number {
    const text = this.checkpoint();
    const { world, events, log, work, changedIds } = this.stage;
    const moves = structuredClone(this.stage.system(RelationStore).moves);
    const reached = this.#ticker.runAhead(tick, maxSteps, isWanted);
    // The spent stage must be free to be collected while the next is built.
    this.#ticker = undefined as never;
    const stage = stageFromCheckpoint(world, readCheckpoint(world, text), events, log);
    stage.work.steps += work.total;
    stage.changedIds = changedIds;
    stage.system(RelationStore).moves = moves;
    this.#mount(stage);
    return reached;
  }

  nextShiftTick(): number | null {
    const { nextAlarm } = this.#ticker;
    return nextAlarm < NEVER ? nextAlarm : null;
  }

  /** Nothing happens before this tick unless a command comes; null if nothing ever will. */
  nextDueTick(): number | null {
    const { nextDue } = this.#ticker;
    return nextDue < NEVER ? nextDue : null;
  }

  /** Carries out a command between two ticks. If it throws a `Refusal`, nothing has changed. */
  apply<T extends AnyCommandType>(sent: Command<T> & { type: T }): Results[T];
  apply(sent: AnyCommand, wantsView?: boolean): unknown;
  apply(sent: AnyCommand, wantsView = true): unknown {
    const command = checkCommand(sent, this.world.clock.dayLength);
    const stage = this.stage;
    stage.work.steps++;
    if (command.type === "loadSave") return summaryOf(this.#mount(stageFromSave(stage, command.body).stage).stage);
    if (command.type === "updateWorld")
      return updateWorld(stage, this.#compile(command.body), command, (next) => this.#mount(next));
    return runCommand(stage, command, wantsView);
  }

  /**
   * The `loadSave` command for a host, where the agents who are leaving have somewhere to go, and so are kept. `agents`
   * stands for those of a save that is too large to parse at once.
   */
  loadSave(body: unknown, agents?: Iterable<unknown>, archive = NO_ARCHIVE): Travellers {
    const save = validate(Save, body);
    this.stage.work.steps++;
    const options = { agents: agents && validatedAgents(agents), keepsLeaving: true };
    const { stage, travellers } = stageFromSave(this.stage, save, options);
    carryArchived(this.stage, stage, archive, travellers.kept);
    this.#mount(stage);
    return travellers;
  }

  /** Goes back to an earlier `checkpoint()` of this scene, which was made in `world`. */
  rollBack(world: World, checkpoint: string, archive = NO_ARCHIVE): Travellers {
    const { stage, travellers } = stageFromPast(this.stage, world, checkpoint, archive);
    this.#mount(stage);
    return travellers;
  }

  /** Who has come or gone since it was last called, for a host that stores the relations about the absent. */
  takeMoves(): { present: string[]; absent: string[] } {
    return takeMoves(this.stage);
  }

  /** Calls `listener` with each event from now on, in the middle of its tick. Gives a function that stops that. */
  listen(listener: (event: SceneEvent) => void): () => void {
    const { listeners } = this.stage.events;
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  /** The ids of the bodies that may have changed since it was last called, apart from moving along their anchors. */
  takeChanges(): string[] {
    const ids = [...(this.stage.changedIds ?? this.stage.bodies.keys())];
    this.stage.changedIds = new Set();
    return ids;
  }

  stopChanges(): void {
    this.stage.changedIds = null;
  }
}
