import type { Place, Point } from "../../schemas/common.ts";
import type { WallClock } from "../../schemas/days.ts";
import type { EventPage, SceneEvent } from "../../schemas/events.ts";
import type { FactQuery, FactView } from "../../schemas/facts.ts";
import { Offer } from "../../schemas/interrupts.ts";
import type { GridView } from "../../schemas/map.ts";
import type { Save } from "../../schemas/save.ts";
import type { Departure, Traveller } from "../../schemas/travel.ts";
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
import type { MapName } from "../core/position.ts";
import { onMap, toPoint } from "../core/position.ts";
import { Refusal } from "../core/refusal.ts";
import { validate } from "../document/validate.ts";
import { factViews } from "../facts/views.ts";
import { checkOffer } from "../interrupt/commands.ts";
import { wouldDecline } from "../interrupt/offer.ts";
import { interruptsView } from "../interrupt/views.ts";
import type { EventQuery } from "../model/event-log.ts";
import { agentView } from "../model/features.ts";
import { findAgent, findBody, findEntity } from "../model/find.ts";
import { onGround } from "../model/ground.ts";
import { mapProblem } from "../model/maps.ts";
import type { Stage } from "../model/stage.ts";
import type { World } from "../model/world.ts";
import { Doors } from "../movement/doors.ts";
import { pausedBy } from "../pause/pause.ts";
import { type Archive, allRelationsOf, NO_ARCHIVE } from "../relations/archive.ts";
import { Grid } from "../space/grid.ts";
import { gridView } from "../space/grid-view.ts";
import { meshView } from "../space/mesh/mesh-view.ts";
import { writeCheckpoint } from "./checkpoint.ts";
import { digestOf } from "./digest.ts";
import { type DrawnFigure, figureOf, figuresWithRoom } from "./figures.ts";
import { writeSave } from "./save.ts";
import { agentPage, anchorsOf, entityView, pathView, summaryOf } from "./views.ts";
import { whyOf } from "./why.ts";

/** All that can be read of a running scene. Nothing here changes it, and what is returned is not to be changed. */
export abstract class SceneReader {
  protected abstract get stage(): Stage;

  get world(): World {
    return this.stage.world;
  }

  get tick(): number {
    return this.stage.state.tick;
  }

  /** Scene seconds. */
  get t(): number {
    return this.stage.t;
  }

  /** Game seconds since the midnight that began day 0. */
  get gameTime(): number {
    return this.stage.gameClock.gameTime(this.tick);
  }

  /** On a real clock: the instant that the scene has reached, and the time-zone data that it is using. */
  get wallClock(): WallClock | undefined {
    const { gameClock, state } = this.stage;
    const now = gameClock.instant(state.tick) as number;
    return state.realClock ? { zone: state.realClock.zone, now, offsets: state.realClock.offsets } : undefined;
  }

  /** The `seq` of the last event. */
  get seq(): number {
    return this.stage.events.seq;
  }

  /** How many orders it has ever issued. */
  get ordersMade(): number {
    return this.stage.state.ordersMade;
  }

  /** A running count of the work done since it was created or restored. */
  get steps(): number {
    return this.stage.work.total;
  }

  /** How many agents there are. */
  get population(): number {
    return this.stage.roster.size;
  }

  ticksIn(seconds: number): number {
    return this.world.clock.ticksIn(seconds);
  }

  /** The decline that a `leasedOffer` would get. */
  wouldDecline(id: string, sent: Offer): OfferResult | undefined {
    const agent = findAgent(this.stage, id);
    const offer = validate(Offer, sent);
    checkOffer(this.stage, offer);
    return wouldDecline(this.stage, agent, offer);
  }

  /** The journeys that are waiting for `settleDeparture`. */
  departures(): readonly Departure[] {
    return this.stage.state.departures;
  }

  /** A departure's traveller, with the relations that its agent has now. */
  travellerOf({ agent: id, traveller }: Departure, archive: Archive): Traveller {
    const relations = allRelationsOf(this.stage, id, archive);
    const { relations: _, ...agent } = traveller.agent;
    return { ...traveller, agent: relations ? { ...agent, relations } : agent };
  }

  summary(): SceneSummary {
    return summaryOf(this.stage);
  }

  /** What has that id, if anything does. */
  has(id: string): "agent" | "entity" | undefined {
    return this.stage.agent(id) ? "agent" : this.stage.entities.has(id) ? "entity" : undefined;
  }

  agent(id: string): AgentView {
    return agentView(this.stage, findAgent(this.stage, id));
  }

  agents(page: { limit?: number; after?: string } = {}): AgentPage {
    return agentPage(this.stage, page);
  }

  entity(id: string): EntityView {
    return entityView(this.stage, findEntity(this.stage, id));
  }

  entities(): EntityView[] {
    return [...this.stage.entities.values()].map((entity) => entityView(this.stage, entity));
  }

  /** How many agents a player keeps paused, and how many hold an offer from the player's token. */
  heldBy(player: string): { pauses: number; interrupts: number } {
    const stage = this.stage;
    const offers = stage.roster.agents.filter(
      ({ state: { interrupt } }) => interrupt?.byToken && interrupt.source === player,
    );
    return { pauses: pausedBy(stage, player).length, interrupts: offers.length };
  }

  holdsUrgentInterrupt(id: string): boolean {
    return findAgent(this.stage, id).state.interrupt?.urgent ?? false;
  }

  interrupts(): InterruptsView {
    return interruptsView(this.stage);
  }

  facts(query: FactQuery = {}): FactView[] {
    return factViews(this.stage, query);
  }

  orders(): OrderView[] {
    return Object.values(this.stage.state.orders);
  }

  why(id: string): Why {
    return whyOf(this.stage, findAgent(this.stage, id));
  }

  path(from: Place, to: Place): PathView {
    return pathView(this.stage, from, to);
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
    return Array.from(this.stage.system(Doors).on(map), (door) => entityView(this.stage, door));
  }

  figure(id: string): DrawnFigure {
    return figureOf(this.stage, findBody(this.stage, id));
  }

  figuresWithRoom(): DrawnFigure[] {
    return figuresWithRoom(this.stage);
  }

  events(query: EventQuery = {}): EventPage {
    return this.stage.events.page(query);
  }

  keptEvents(): SceneEvent[] {
    return this.events().events;
  }

  anchors(id: string): Anchors {
    return anchorsOf(findAgent(this.stage, id));
  }

  save(): Save {
    return JSON.parse(this.savePieces().join(""));
  }

  /** The save as JSON, in pieces. Joined, one character past Latin-1 would double the memory that it all takes. */
  savePieces(archive = NO_ARCHIVE): string[] {
    return writeSave(this.stage, archive);
  }

  digest(): number {
    return digestOf(this.stage);
  }

  checkpoint(): string {
    return this.checkpointPieces().join("");
  }

  checkpointPieces(): string[] {
    return writeCheckpoint(this.stage);
  }
}
