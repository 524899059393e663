import { Batch, type BatchOptions } from "../../schemas/batch.ts";
import type { CommandType } from "../../schemas/commands.ts";
import { Place } from "../../schemas/common.ts";
import { Instant, type WallClock } from "../../schemas/days.ts";
import { FactQuery, type FactView } from "../../schemas/facts.ts";
import type { GridView } from "../../schemas/map.ts";
import type { Save } from "../../schemas/save.ts";
import type {
  AgentView,
  EntityView,
  InterruptsView,
  OfferResult,
  OrderView,
  PathView,
  SceneSummary,
  Warning,
} from "../../schemas/views.ts";
import type { Why } from "../../schemas/why.ts";
import { bakeWorld } from "../bake/bake-world.ts";
import type { DrawnPosition } from "../core/drawn-position.ts";
import { tidy } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import { pathTo } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { unknownName } from "../core/suggest.ts";
import { validate } from "../document/validate.ts";
import type { Tracer } from "../model/tracer.ts";
import type { World } from "../model/world.ts";
import { Scene as Engine } from "../scene/scene.ts";
import { checkBatched, forCommand, isShown } from "./batch.ts";
import { type Command, refusedAt, refuseHostCommand } from "./command.ts";
import { Drawing } from "./drawing.ts";
import { EventFeed, type Listener } from "./event-feed.ts";
import { EVENT_TYPES, type EventOf, type EventType } from "./event-types.ts";
import type { OrderHandlers } from "./order-handlers.ts";
import { OrderRunner } from "./order-runner.ts";
import { type ClockReadings, type FullRecording, type Recording, readRecording } from "./recording.ts";
import { isRestore, type Restore, restored } from "./restore.ts";
import { RestorePoint } from "./restore-point.ts";
import type { ResultOf } from "./results.ts";
import { WallClockLog } from "./wall-clock.ts";

export interface SceneOptions<Env = unknown> {
  /** How many of the latest events `events` and `actionsOf` look through. The default is 100,000. */
  keepEvents?: number;
  /** Keep every command, for `recording`. */
  record?: boolean;
  /** The instant at which a real clock starts, in milliseconds since 1970. The default is the present. */
  now?: number;
  /** Handlers that answer orders, as a Worker's do. */
  orders?: OrderHandlers<Env, Scene>;
  /** What those handlers get as `env`. */
  env?: Env;
  /** What they see as `scene.id`. The default is "town". */
  id?: string;
}

/** @internal What `townsfolk run` needs to account for all of a scene's time. */
interface Observer {
  /** Also gets the events of tick 0, on the first call that advances or changes the scene. */
  onEvent: Listener;
  /** Called when a save or a `restore` has replaced the agents and the time, since no event reports that. */
  onLoad(timeBefore: number): void;
  tracer: Tracer;
  /** The readings of the recording that is to be played, so that tick 0 is observed only once. */
  wallClock: WallClock[] | undefined;
  onHandlerError(order: OrderView, error: unknown): void;
}

/** A running world in this process, for a test, a tool or a game with no server. Its methods return copies. */
export class Scene {
  readonly #id: string;
  readonly #orders: OrderRunner<Scene>;
  #engine: Engine;
  #wallClock: WallClockLog;
  #restorePoint: RestorePoint | undefined;
  #hasCommands = false;
  /** From the start of a replay until the next `advance`, no handler is called: the recording holds the reports. */
  #isReplaying = false;
  readonly #feed: EventFeed;
  readonly #drawing = new Drawing(() => this.#engine);
  readonly #recorded: Recording["commands"] | undefined;
  readonly #observer: Observer | undefined;
  /** Seconds that `advance` has run beyond what it was asked for, in rounding up to a tick. */
  #ahead = 0;

  /** @internal */
  constructor(world: World, options: Omit<SceneOptions<never>, "env"> & { env?: unknown }, observer?: Observer) {
    const { keepEvents = 100_000, record = false, now = Date.now(), orders, env, id = "town" } = options;
    this.#id = id;
    this.#orders = new OrderRunner<Scene>({
      scene: this,
      handlers: orders ?? {},
      env,
      isOpen: (order) => this.#engine.orders().some((open) => open.id === order),
      onError:
        observer?.onHandlerError ?? (({ name }, error) => console.error(`the handler of "${name}" failed:`, error)),
    });
    this.#feed = new EventFeed(keepEvents);
    this.#observer = observer;
    if (observer) this.#feed.listeners.add(observer.onEvent);
    if (orders) this.#feed.listeners.add((event) => this.#isReplaying || this.#orders.hear(event));
    this.#recorded = record ? [] : undefined;
    this.#wallClock = new WallClockLog(validate(Instant, now, "now"), observer?.wallClock);
    this.#engine = Engine.create(world, this.#engineOptions);
  }

  get #engineOptions() {
    return {
      listener: this.#feed.add,
      tracer: this.#observer?.tracer,
      // There is no engine yet during tick 0.
      wallClock: (zone: string, now?: number) => this.#wallClock.read(zone, this.#engine?.t ?? 0, now),
    };
  }

  get id(): string {
    return this.#id;
  }

  /** Scene seconds. */
  get t(): number {
    return this.#engine.t;
  }

  /** Likely mistakes in the world that did not stop it from loading. */
  get warnings(): Warning[] {
    return structuredClone([...this.#engine.world.warnings]);
  }

  /** Advances by scene seconds, rounded up to whole ticks. The excess comes off the next call, to avoid drift. */
  advance(seconds: number): this {
    return this.#advanceTo(this.#beginAdvance(seconds));
  }

  /** Like `advance`, but time stands still until each order handler that returned a promise has answered. */
  async advanceAsync(seconds: number): Promise<this> {
    const tick = this.#beginAdvance(seconds);
    this.#feed.deliver();
    await this.#orders.settled();
    while (this.#engine.tick < tick) {
      this.#step(tick);
      await this.#orders.settled();
    }
    return this;
  }

  /** Returns the tick to advance to. */
  #beginAdvance(seconds: number): number {
    if (!Number.isFinite(seconds) || seconds < 0) {
      throw Refusal.invalid([{ path: "seconds", message: `expected a number, 0 or more, and got ${seconds}` }]);
    }
    const leftOpen = this.#isReplaying ? this.orders() : [];
    this.#isReplaying = false;
    for (const order of leftOpen) this.#orders.start(order);
    this.#drawing.forget();
    const { clock } = this.#engine.world;
    const owed = seconds - this.#ahead;
    const ticks = clock.ticksIn(owed);
    this.#ahead = Math.max(0, ticks * clock.tick - owed);
    return this.#engine.tick + ticks;
  }

  #advanceTo(tick: number): this {
    this.#feed.deliver();
    while (this.#engine.tick < tick) this.#step(tick);
    return this;
  }

  /** Runs to the next tick on which anything happens, but no further than `tick`. */
  #step(tick: number): void {
    this.#engine.advanceTo(Math.min(tick, this.#engine.nextDueTick() ?? tick));
    this.#drawing.forget();
    this.#feed.deliver();
  }

  /** Applies a command and returns what its HTTP route would. If it throws a `Refusal`, nothing has changed. */
  apply<T extends CommandType>(command: Command<T> & { type: T }): ResultOf<T>;
  apply(command: Command): unknown;
  apply(command: Command): unknown {
    refuseHostCommand(command);
    return this.#apply(command?.type === "updateWorld" ? { ...command, body: bakeWorld(command.body) } : command);
  }

  #apply(command: Command): unknown {
    const { t } = this;
    const result = structuredClone(this.#engine.apply(command));
    this.#noteApplied(command, t);
    this.#feed.deliver();
    if (command.type === "loadSave") this.#observer?.onLoad(t);
    return result;
  }

  /** Applies all of the commands, or none if one is refused. Returns the result of each, or null. */
  batch(commands: Command[], options: BatchOptions = {}): unknown[] {
    const { views } = validate(Batch, { commands, ...options });
    const { world } = this.#engine;
    for (const [i, command] of commands.entries()) forCommand(i, () => checkBatched(command, world.clock.dayLength));
    if (!this.#restorePoint?.serves(this.#engine)) this.#restorePoint = new RestorePoint(this.#engine);
    const restorePoint = this.#restorePoint;
    const apply = (command: Command) => {
      const result = this.#engine.apply(command, views);
      return isShown(command, views) ? (structuredClone(result) ?? null) : null;
    };
    const results = this.#feed.transaction(() => {
      try {
        return commands.map((command, i) => forCommand(i, () => apply(command)));
      } catch (error) {
        this.#engine = Engine.restore(world, restorePoint.replay(), this.#engineOptions);
        throw error;
      }
    });
    for (const command of commands) this.#noteApplied(command, this.t);
    this.#feed.deliver();
    return results;
  }

  #noteApplied(command: Command, t: number): void {
    this.#hasCommands = true;
    this.#drawing.forget();
    if (!this.#restorePoint?.serves(this.#engine) || !this.#restorePoint.add(command)) this.#restorePoint = undefined;
    this.#recorded?.push({ t, command: structuredClone(command) });
    if (command.type === "report" && command.body.outcome) this.#orders.abort(command.order);
  }

  /** Offers an interrupt. A declined offer is an answer, not an error. */
  offer(agent: string, offer: Command<"offer">["body"]): OfferResult {
    return this.apply({ type: "offer", agent, body: offer });
  }

  summary(): SceneSummary {
    return structuredClone(this.#engine.summary());
  }

  agent(id: string): AgentView {
    return structuredClone(this.#engine.agent(id));
  }

  agents(): AgentView[] {
    return structuredClone(this.#engine.agents({ limit: LIMITS.agents }).agents);
  }

  entity(id: string): EntityView {
    return structuredClone(this.#engine.entity(id));
  }

  entities(): EntityView[] {
    return structuredClone(this.#engine.entities());
  }

  /** Where to draw an agent or entity. Walkers with a `radius` step round others, as they do in the client. */
  positionOf(id: string): DrawnPosition {
    const engine = this.#engine;
    return this.#drawing.positionOf(id, tidy(engine.tick - this.#ahead / engine.world.clock.tick));
  }

  /** One of the world's `maps`, by default the first. Null when the world has no map. */
  map(name?: string): GridView | null {
    return structuredClone(this.#engine.map(name));
  }

  /** What an agent is doing, and why. */
  why(agent: string): Why {
    return structuredClone(this.#engine.why(agent));
  }

  /** The active interrupts, and the history of offers. */
  interrupts(): InterruptsView {
    return structuredClone(this.#engine.interrupts());
  }

  /** The facts that have not faded, the newest first, with who knows each. */
  facts(query: FactQuery = {}): FactView[] {
    return structuredClone(this.#engine.facts(validate(FactQuery, query)));
  }

  /** The orders that wait for a `report`. */
  orders(): OrderView[] {
    return structuredClone(this.#engine.orders());
  }

  path(from: Place, to: Place): PathView {
    return structuredClone(this.#engine.path(validate(Place, from, "from"), validate(Place, to, "to")));
  }

  /** For the `loadSave` command, here or on a server. */
  save(): Save {
    return structuredClone(this.#engine.save());
  }

  /** Oldest first. `after` is a `seq`. */
  events<T extends EventType>(only: { agent?: string; type?: T; after?: number } = {}): EventOf<T>[] {
    const { agent, type, after = 0 } = only;
    // Otherwise a misspelt type would look like an event that never happened.
    if (type !== undefined && !EVENT_TYPES.includes(type)) {
      throw Refusal.invalid([{ path: "type", message: unknownName("event type", String(type), EVENT_TYPES) }]);
    }
    return this.#feed.matching(
      (event): event is EventOf<T> =>
        event.seq > after && (agent ?? event.agent) === event.agent && (type ?? event.type) === event.type,
    );
  }

  /** The names of the actions that an agent has started, in order. */
  actionsOf(agent: string): string[] {
    const started = this.events({ agent, type: "action.started" });
    // Throws for a misspelt id, which would otherwise look like an agent that has done nothing.
    if (started.length === 0) this.#engine.agent(agent);
    return started.map(({ name }) => name);
  }

  /** Calls `listener` with each event from now on, once its tick is over. Returns a function to unsubscribe. */
  listen(listener: Listener): () => void {
    this.#feed.listeners.add(listener);
    return () => void this.#feed.listeners.delete(listener);
  }

  /** The commands so far, as plain JSON. */
  recording(): FullRecording {
    if (!this.#recorded) throw new Error("this scene is not recording; create it with { record: true }");
    const version = this.#recorded.some(({ command }) => isRestore(command)) ? 2 : 1;
    const { readings } = this.#wallClock;
    const clock = readings.length > 0 && { wallClock: readings };
    return structuredClone({ version, commands: this.#recorded, until: this.t, ...clock });
  }

  /** Applies each command of a recording, which may be YAML or JSON, at its time, and advances to its end. */
  replay(recording: (Recording & ClockReadings) | string | Uint8Array): this {
    const { version, commands, until, wallClock } = readRecording(recording, this.t);
    if (wallClock && !this.#observer) this.#restartWith(wallClock);
    // A recorded time is rounded to a microsecond, and must not be taken for the tick after.
    const reach = (t: number) => this.#advanceTo(this.#engine.ticksIn(t - 1e-6));
    this.#isReplaying = true;
    for (const [i, { t, command }] of commands.entries()) {
      if (i > 0 || !isRestore(command)) reach(t);
      refusedAt(
        () => pathTo("commands", i, "command"),
        () => {
          if (version === 1) this.apply(command);
          else if (isRestore(command)) this.#restore(command, i === 0);
          else this.#apply(command);
        },
      );
    }
    return reach(until);
  }

  /** The first `restore` of a recording replaces all that this scene has done, so its events are dropped too. */
  #restore(command: Restore, isFirst: boolean): void {
    const { t } = this;
    const { engine, events } = restored(command, this.#engine.world, this.#engineOptions);
    this.#engine = engine;
    this.#ahead = 0;
    this.#noteApplied(command as never, t);
    if (isFirst) this.#feed.clear();
    this.#observer?.onLoad(t);
    for (const event of events) this.#feed.add(event);
    this.#feed.deliver();
  }

  /** Tick 0 has been run at this scene's own instant, so it is run again at the recording's. */
  #restartWith(readings: WallClock[]): void {
    if (this.t > 0 || this.#hasCommands) {
      const message = "this recording has its own clock, and this scene has already run; replay it on a new scene";
      throw Refusal.invalid([{ path: "wallClock", message }]);
    }
    this.#wallClock = new WallClockLog(this.#wallClock.start, readings);
    this.#feed.clear();
    this.#engine = Engine.create(this.#engine.world, this.#engineOptions);
  }
}
