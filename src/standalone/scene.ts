import type { CommandType } from "../../schemas/commands.ts";
import { Place } from "../../schemas/common.ts";
import type { SceneEvent } from "../../schemas/events.ts";
import { FactQuery, type FactView } from "../../schemas/facts.ts";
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
import { LIMITS } from "../core/limits.ts";
import { Refusal } from "../core/refusal.ts";
import { unknownName } from "../core/suggest.ts";
import { validate } from "../document/validate.ts";
import type { Tracer } from "../model/tracer.ts";
import type { World } from "../model/world.ts";
import { Scene as Engine } from "../scene/scene.ts";
import { type Command, refuseHostCommand } from "./command.ts";
import { EventFeed, type Listener } from "./event-feed.ts";
import { EVENT_TYPES } from "./event-types.ts";
import { type Recording, readRecording, refusalOfEntry } from "./recording.ts";

export interface SceneOptions {
  /** How many of the latest events `events` and `actionsOf` look through. The default is 100,000. */
  keepEvents?: number;
  /** Keep every command, for `recording`. */
  record?: boolean;
}

/** What `townsfolk run` needs to account for all of a scene's time. */
interface Observer {
  /** Also gets the events of tick 0, on the first call that advances or changes the scene. */
  onEvent: Listener;
  /** Called when a save has replaced the agents and the time, since no event reports that. */
  onLoad(timeBefore: number): void;
  tracer: Tracer;
}

type EventType = SceneEvent["type"];
type EventOf<T extends EventType, E = SceneEvent> = E extends { type: infer Types }
  ? T extends Types
    ? E
    : never
  : never;
type ResultOf<T extends CommandType> = ReturnType<typeof Engine.prototype.apply<T>>;

/** A running world in this process, for a test, a tool or a game with no server. Its methods return copies. */
export class Scene {
  readonly #engine: Engine;
  readonly #feed: EventFeed;
  readonly #recorded: Recording["commands"] | undefined;
  readonly #observer: Observer | undefined;
  /** Seconds that `advance` has run beyond what it was asked for, in rounding up to a tick. */
  #ahead = 0;

  constructor(world: World, { keepEvents = 100_000, record = false }: SceneOptions, observer?: Observer) {
    this.#feed = new EventFeed(keepEvents);
    this.#observer = observer;
    if (observer) this.#feed.listeners.add(observer.onEvent);
    this.#recorded = record ? [] : undefined;
    this.#engine = Engine.create(world, { listener: this.#feed.add, tracer: observer?.tracer });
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
    if (!Number.isFinite(seconds) || seconds < 0) {
      throw Refusal.invalid([{ path: "seconds", message: `expected a number, 0 or more, and got ${seconds}` }]);
    }
    const { clock } = this.#engine.world;
    const owed = seconds - this.#ahead;
    const ticks = clock.ticksIn(owed);
    this.#ahead = Math.max(0, ticks * clock.tick - owed);
    return this.#advanceTo(this.#engine.tick + ticks);
  }

  #advanceTo(tick: number): this {
    const engine = this.#engine;
    this.#feed.deliver();
    while (engine.tick < tick) {
      engine.advanceTo(Math.min(tick, engine.nextDueTick() ?? tick));
      this.#feed.deliver();
    }
    return this;
  }

  /** Applies a command and returns what its HTTP route would. If it throws a `Refusal`, nothing has changed. */
  apply<T extends CommandType>(command: Command<T> & { type: T }): ResultOf<T>;
  apply(command: Command): unknown;
  apply(command: Command): unknown {
    refuseHostCommand(command);
    const { t } = this;
    const result = structuredClone(this.#engine.apply(command));
    this.#recorded?.push({ t, command: structuredClone(command) });
    this.#feed.deliver();
    if (command.type === "loadSave") this.#observer?.onLoad(t);
    return result;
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
  recording(): Required<Recording> {
    if (!this.#recorded) throw new Error("this scene is not recording; create it with { record: true }");
    return { version: 1, commands: structuredClone(this.#recorded), until: this.t };
  }

  /** Applies each command of a recording, which may be YAML or JSON, at its time, and advances to its end. */
  replay(recording: Recording | string | Uint8Array): this {
    const { commands, until } = readRecording(recording, this.t);
    for (const [i, { t, command }] of commands.entries()) {
      this.#advanceTo(this.#engine.ticksIn(t));
      try {
        this.apply(command);
      } catch (error) {
        throw error instanceof Refusal ? refusalOfEntry(error, i) : error;
      }
    }
    return this.#advanceTo(this.#engine.ticksIn(until));
  }
}
