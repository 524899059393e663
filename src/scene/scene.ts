import type { AnyCommand, AnyCommandType, Command } from "../../schemas/commands.ts";
import type { Place, Point } from "../../schemas/common.ts";
import type { WallClock } from "../../schemas/days.ts";
import type { EventPage, SceneEvent } from "../../schemas/events.ts";
import type { FactQuery, FactView } from "../../schemas/facts.ts";
import { Offer } from "../../schemas/interrupts.ts";
import type { GridView } from "../../schemas/map.ts";
import { Save } from "../../schemas/save.ts";
import type { Departure, Traveller, Travellers } from "../../schemas/travel.ts";
import type {
  AgentPage,
  AgentView,
  Anchors,
  EntityView,
  InterruptsView,
  OfferResult,
  OrderView,
  PathView,
  SceneSummary,
} from "../../schemas/views.ts";
import type { Why } from "../../schemas/why.ts";
import { stayOnWallTime } from "../clock/set.ts";
import { readWallClock } from "../clock/time-zone.ts";
import { NEVER } from "../core/clock.ts";
import type { MapName } from "../core/position.ts";
import { onMap, toPoint } from "../core/position.ts";
import { Refusal } from "../core/refusal.ts";
import { validate } from "../document/validate.ts";
import { factViews } from "../facts/views.ts";
import { checkOffer } from "../interrupt/commands.ts";
import { wouldDecline } from "../interrupt/offer.ts";
import { interruptsView } from "../interrupt/views.ts";
import { EventLog, type EventQuery } from "../model/event-log.ts";
import { agentView } from "../model/features.ts";
import { findAgent, findBody, findEntity } from "../model/find.ts";
import { onGround } from "../model/ground.ts";
import { mapProblem } from "../model/maps.ts";
import type { Stage } from "../model/stage.ts";
import type { Tracer } from "../model/tracer.ts";
import type { World } from "../model/world.ts";
import { Doors } from "../movement/doors.ts";
import { pausedBy } from "../pause/pause.ts";
import { type Archive, allRelationsOf, carryArchived, NO_ARCHIVE, takeMoves } from "../relations/archive.ts";
import { RelationStore } from "../relations/store.ts";
import { Grid } from "../space/grid.ts";
import { gridView } from "../space/grid-view.ts";
import { meshView } from "../space/mesh/mesh-view.ts";
import { loadWorld } from "../world/load.ts";
import { readCheckpoint, writeCheckpoint } from "./checkpoint.ts";
import { type Answers, checkCommand, runCommand } from "./commands/commands.ts";
import { digestOf } from "./digest.ts";
import { type DrawnFigure, figureOf, figuresWithRoom } from "./figures.ts";
import { stageFromSave, validatedAgents } from "./load-save.ts";
import { stageFromPast } from "./rollback.ts";
import { writeSave } from "./save.ts";
import { firstStage, stageFromCheckpoint } from "./stages.ts";
import { Ticker } from "./ticker.ts";
import { updateWorld, type WorldUpdate } from "./update/update.ts";
import { agentPage, anchorsOf, entityView, pathView, summaryOf } from "./views.ts";
import { whyOf } from "./why.ts";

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

/** A running world: a pure function of that world and of the commands that it is given. What it returns is not to be changed. */
export class Scene {
  /** Called whenever time is about to move on. It may read the scene and checkpoint it, but not change it. */
  beforeTick: (() => void) | undefined;

  #ticker: Ticker;
  readonly #everyTick: boolean;
  readonly #wallClock: (zone: string, now?: number) => WallClock;
  readonly #compile: (document: unknown) => World;

  private constructor(stage: Stage, { everyTick = false, compile, wallClock = wallClockAtEpoch }: SceneOptions) {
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

  get #stage(): Stage {
    return this.#ticker.stage;
  }

  get world(): World {
    return this.#stage.world;
  }

  get tick(): number {
    return this.#stage.state.tick;
  }

  /** Scene seconds. */
  get t(): number {
    return this.#stage.t;
  }

  /** Game seconds since the midnight that began day 0. */
  get gameTime(): number {
    return this.#stage.gameClock.gameTime(this.tick);
  }

  /** On a real clock: the instant that the scene has reached, and the time-zone data that it is using. */
  get wallClock(): WallClock | undefined {
    const { gameClock, state } = this.#stage;
    const now = gameClock.instant(state.tick) as number;
    return state.realClock ? { zone: state.realClock.zone, now, offsets: state.realClock.offsets } : undefined;
  }

  /** The `seq` of the last event. */
  get seq(): number {
    return this.#stage.events.seq;
  }

  /** How many orders it has ever issued. */
  get ordersMade(): number {
    return this.#stage.state.ordersMade;
  }

  /** A running count of the work done since it was created or restored. */
  get steps(): number {
    return this.#stage.work.total;
  }

  /** How many agents there are. */
  get population(): number {
    return this.#stage.roster.size;
  }

  ticksIn(seconds: number): number {
    return this.world.clock.ticksIn(seconds);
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
    const { world, events, log, work, changedIds } = this.#stage;
    const moves = structuredClone(this.#stage.system(RelationStore).moves);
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
    const stage = this.#stage;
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
    this.#stage.work.steps++;
    const options = { agents: agents && validatedAgents(agents), keepsLeaving: true };
    const { stage, travellers } = stageFromSave(this.#stage, save, options);
    carryArchived(this.#stage, stage, archive, travellers.kept);
    this.#mount(stage);
    return travellers;
  }

  /** Goes back to an earlier `checkpoint()` of this scene, which was made in `world`. */
  rollBack(world: World, checkpoint: string, archive = NO_ARCHIVE): Travellers {
    const { stage, travellers } = stageFromPast(this.#stage, world, checkpoint, archive);
    this.#mount(stage);
    return travellers;
  }

  /** The decline that a `leasedOffer` would get. */
  wouldDecline(id: string, sent: Offer): OfferResult | undefined {
    const agent = findAgent(this.#stage, id);
    const offer = validate(Offer, sent);
    checkOffer(this.#stage, offer);
    return wouldDecline(this.#stage, agent, offer);
  }

  /** The journeys that are waiting for `settleDeparture`. */
  departures(): readonly Departure[] {
    return this.#stage.state.departures;
  }

  /** A departure's traveller, with the relations that its agent has now. */
  travellerOf({ agent: id, traveller }: Departure, archive: Archive): Traveller {
    const relations = allRelationsOf(this.#stage, id, archive);
    const { relations: _, ...agent } = traveller.agent;
    return { ...traveller, agent: relations ? { ...agent, relations } : agent };
  }

  /** Who has come or gone since it was last called, for a host that stores the relations about the absent. */
  takeMoves(): { present: string[]; absent: string[] } {
    return takeMoves(this.#stage);
  }

  summary(): SceneSummary {
    return summaryOf(this.#stage);
  }

  /** What has that id, if anything does. */
  has(id: string): "agent" | "entity" | undefined {
    return this.#stage.agent(id) ? "agent" : this.#stage.entities.has(id) ? "entity" : undefined;
  }

  agent(id: string): AgentView {
    return agentView(this.#stage, findAgent(this.#stage, id));
  }

  agents(page: { limit?: number; after?: string } = {}): AgentPage {
    return agentPage(this.#stage, page);
  }

  entity(id: string): EntityView {
    return entityView(this.#stage, findEntity(this.#stage, id));
  }

  entities(): EntityView[] {
    return [...this.#stage.entities.values()].map((entity) => entityView(this.#stage, entity));
  }

  /** How many agents a player keeps paused, and how many hold an offer from the player's token. */
  heldBy(player: string): { pauses: number; interrupts: number } {
    const stage = this.#stage;
    const offers = stage.roster.agents.filter(
      ({ state: { interrupt } }) => interrupt?.byToken && interrupt.source === player,
    );
    return { pauses: pausedBy(stage, player).length, interrupts: offers.length };
  }

  holdsUrgentInterrupt(id: string): boolean {
    return findAgent(this.#stage, id).state.interrupt?.urgent ?? false;
  }

  interrupts(): InterruptsView {
    return interruptsView(this.#stage);
  }

  facts(query: FactQuery = {}): FactView[] {
    return factViews(this.#stage, query);
  }

  orders(): OrderView[] {
    return Object.values(this.#stage.state.orders);
  }

  why(id: string): Why {
    return whyOf(this.#stage, findAgent(this.#stage, id));
  }

  path(from: Place, to: Place): PathView {
    return pathView(this.#stage, from, to);
  }

  /** One of the world's `maps`, by default the first, or its only `map`. */
  map(name = this.world.firstMap): GridView | null {
    const problem = mapProblem(this.world.definition, name);
    if (problem) throw new Refusal("notFound", problem);
    const ground = this.world.maps.get(name);
    if (!ground) return null;
    const view = ground instanceof Grid ? gridView(ground) : meshView(ground);
    return name === undefined ? view : { name, ...view, maps: Object.keys(this.world.definition.maps ?? {}) };
  }

  /** Where a point would be if a command gave it: on a mesh, at the height of the surface. */
  snap(at: Point, map = this.world.firstMap): Point {
    return toPoint(onGround(this.world.maps, onMap(at, map)));
  }

  /** The entities that have `blocks` on a map, open or shut. */
  doors(map: MapName): EntityView[] {
    return Array.from(this.#stage.system(Doors).on(map), (door) => entityView(this.#stage, door));
  }

  figure(id: string): DrawnFigure {
    return figureOf(this.#stage, findBody(this.#stage, id));
  }

  figuresWithRoom(): DrawnFigure[] {
    return figuresWithRoom(this.#stage);
  }

  events(query: EventQuery = {}): EventPage {
    return this.#stage.events.page(query);
  }

  keptEvents(): SceneEvent[] {
    return this.events().events;
  }

  /** Calls `listener` with each event from now on, in the middle of its tick. Gives a function that stops that. */
  listen(listener: (event: SceneEvent) => void): () => void {
    const { listeners } = this.#stage.events;
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  /** The ids of the bodies that may have changed since it was last called, apart from moving along their anchors. */
  takeChanges(): string[] {
    const ids = [...(this.#stage.changedIds ?? this.#stage.bodies.keys())];
    this.#stage.changedIds = new Set();
    return ids;
  }

  stopChanges(): void {
    this.#stage.changedIds = null;
  }

  anchors(id: string): Anchors {
    return anchorsOf(findAgent(this.#stage, id));
  }

  save(): Save {
    return JSON.parse(this.savePieces().join(""));
  }

  /** The save as JSON, in pieces. Joined, one character past Latin-1 would double the memory that it all takes. */
  savePieces(archive = NO_ARCHIVE): string[] {
    return writeSave(this.#stage, archive);
  }

  digest(): number {
    return digestOf(this.#stage);
  }

  checkpoint(): string {
    return this.checkpointPieces().join("");
  }

  checkpointPieces(): string[] {
    return writeCheckpoint(this.#stage);
  }
}
