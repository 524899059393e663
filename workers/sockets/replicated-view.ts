import type { SceneEvent } from "../../schemas/events.ts";
import type { SceneView } from "../../schemas/http.ts";
import type { Area, LiveAgent, LiveScene } from "../../schemas/live.ts";
import type { AgentView, EntityView, OrderView } from "../../schemas/views.ts";
import { LIMITS } from "../../src/core/limits.ts";
import type { MapName } from "../../src/core/position.ts";
import type { Scene } from "../../src/scene/scene.ts";
import { type Redactor, redactorFor, tokenRedactor } from "../access/redactor.ts";
import type { VerifiedToken } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import { boxRound, type Region, regionOfAgent, regionOfEntity, stretchOf, WHOLE_MAP } from "./area.ts";
import type { ConnectionState } from "./connection.ts";
import type { FrameContents, SnapshotContents } from "./frame-writer.ts";
import { PersonalView } from "./personal-view.ts";
import { PlacedEvents } from "./placed-events.ts";
import { changedFields, type Filter, type PlacedId, TrackedCollection } from "./tracked-collection.ts";

/** Which part of a `ReplicatedView` one socket is shown. */
export interface Viewpoint extends Filter {
  wantsEvents: boolean;
  pass: VerifiedToken | undefined;
}

const EVERYTHING: Filter = { region: null, player: null };
const ANYWHERE: Region = { area: WHOLE_MAP, map: undefined };

/**
 * The scene as clients hold it after the last frame. Sockets with the key share one view, and those with tokens
 * another, to which each player's own part is added. Each form of the protocol has views of its own.
 */
export class ReplicatedView {
  readonly #hosted: HostedScene;
  readonly #readScene: () => SceneView;
  readonly #redactor: Redactor;
  /** Undefined for the key, whose view holds everything. */
  readonly #personal: PersonalView | undefined;
  readonly #showsOrders: boolean;
  readonly #agents: TrackedCollection<LiveAgent>;
  readonly #entities: TrackedCollection<EntityView>;
  readonly #orders: TrackedCollection<OrderView>;
  /** The ids of carried entities. They move with their carriers, and the engine does not report that as a change. */
  readonly #carried = new Set<string>();
  /** In the compact form a walker is only where its present stretch is. These are the ticks at which those end. */
  readonly #stretchEnds = new Map<string, number>();
  #scene: LiveScene;
  #sceneChange: Partial<LiveScene> | undefined;
  #events = new PlacedEvents([], () => []);
  #unredactedEvents: SceneEvent[] = [];

  constructor(hosted: HostedScene, readScene: () => SceneView, { pass, isCompact }: ConnectionState) {
    const { scene } = hosted;
    this.#hosted = hosted;
    this.#readScene = readScene;
    this.#redactor = pass ? tokenRedactor(scene.world) : redactorFor(scene.world, pass);
    this.#personal = pass && new PersonalView();
    this.#showsOrders = !pass;
    this.#scene = this.#liveScene();
    this.#agents = new TrackedCollection(
      scene.agents({ limit: LIMITS.agents }).agents.map((view) => this.#agent(view)),
      isCompact ? (agent) => this.#regionOfStretch(agent) : regionOfAgent,
    );
    this.#entities = new TrackedCollection(
      scene.entities().map((view) => this.#entity(view)),
      regionOfEntity,
    );
    this.#orders = new TrackedCollection(this.#showsOrders ? scene.orders() : [], () => ANYWHERE);
  }

  /** The map that a token's player is on, or will enter on; with no player, the first. */
  mapOfPlayer(pass: VerifiedToken | undefined): MapName {
    const { player = "", map = this.#hosted.scene.world.firstMap } = pass?.grant ?? {};
    const entity = this.#entities.get(player);
    return entity ? entity.map : map;
  }

  hasChangedFor({ player }: Viewpoint): boolean {
    return (
      this.#personal?.hasNewsFor(player) ||
      this.#sceneChange !== undefined ||
      [this.#agents, this.#entities, this.#orders].some((c) => c.hasChanged)
    );
  }

  /** Advances to the next frame. `ids` are the agents and entities that may have changed. */
  refresh(ids: string[], events: SceneEvent[]): void {
    const { scene } = this.#hosted;
    for (const collection of [this.#agents, this.#entities, this.#orders]) collection.startFrame();
    this.#personal?.startFrame(events);
    for (const id of new Set([...ids, ...this.#carried])) {
      const kind = scene.has(id);
      this.#carried.delete(id);
      if (kind !== "agent") {
        this.#personal?.set(id);
        this.#stretchEnds.delete(id);
      }
      this.#agents.set(id, kind === "agent" ? this.#agent(scene.agent(id)) : undefined);
      this.#entities.set(id, kind === "entity" ? this.#entity(scene.entity(id)) : undefined);
    }
    for (const [id, endsAt] of this.#stretchEnds) if (endsAt <= scene.tick) this.#agents.relocate(id);
    if (this.#showsOrders) this.#refreshOrders();
    const before = this.#scene;
    this.#scene = this.#liveScene();
    const change = changedFields(before, this.#scene) ?? this.#scene;
    this.#sceneChange = Object.keys(change).length > 0 ? change : undefined;
    this.#events = this.#placed(this.#redactor.events(events));
    this.#unredactedEvents = events;
  }

  snapshot(viewpoint: Viewpoint, missed: SceneEvent[] | undefined): SnapshotContents {
    const { scene, header } = this.#hosted;
    const redactor = redactorFor(scene.world, viewpoint.pass);
    return {
      resumed: missed !== undefined,
      player: viewpoint.player,
      revision: header.etag,
      scene: this.#scene,
      agents: this.#agents.all(viewpoint).map((each) => this.#personal?.withPart(each, redactor) ?? each),
      entities: this.#entities.all(viewpoint),
      orders: this.#orders.all(EVERYTHING),
      events: this.#placed(redactor.events(missed ?? [])).shownTo(viewpoint, WHOLE_MAP),
    };
  }

  /** The frame for a socket whose last frame showed the region `previous`. */
  frame(viewpoint: Viewpoint, previous: Region | null): FrameContents {
    const was = previous === viewpoint.region ? viewpoint : { ...viewpoint, region: previous };
    const box = this.#boxOf(viewpoint, previous);
    return {
      scene: this.#sceneChange,
      agents: this.#agents.changesFor(viewpoint, was, box),
      entities: this.#entities.changesFor(viewpoint, was, box),
      orders: this.#orders.changesFor(EVERYTHING, EVERYTHING, WHOLE_MAP),
      events: this.#events.shownTo(viewpoint, box),
    };
  }

  /** A frame with the player's own part added; undefined if that would add nothing. */
  personalised(frame: FrameContents, viewpoint: Viewpoint): FrameContents | undefined {
    const { player, pass } = viewpoint;
    if (player === null || !this.#personal?.affects(player, frame.agents)) return undefined;
    const redactor = redactorFor(this.#hosted.scene.world, pass);
    return {
      ...frame,
      agents: this.#personal.changesFor(player, redactor, frame.agents, (id) => this.#agents.get(id, viewpoint)),
      events: this.#placed(redactor.events(this.#unredactedEvents)).shownTo(viewpoint, WHOLE_MAP),
    };
  }

  #placed(events: SceneEvent[]): PlacedEvents {
    return new PlacedEvents(events, (id) => this.#regionsOf(id));
  }

  /** An entity may have events too, as a player does when it passes a portal. */
  #regionsOf(id: string): PlacedId[] {
    return [...this.#agents.regionsOf(id), ...this.#entities.regionsOf(id)];
  }

  /** The box that holds all that a socket is shown, or was shown in the region `previous`. */
  #boxOf({ region, player }: Viewpoint, previous: Region | null): Area {
    return boxRound([region, previous, ...(player === null ? [] : this.#regionsOf(player))]);
  }

  #regionOfStretch(agent: LiveAgent): Region {
    const { tick, world } = this.#hosted.scene;
    const stretch = agent.walk && stretchOf(agent.walk, tick, world.clock.tick);
    if (stretch && stretch.endsAt < Infinity) this.#stretchEnds.set(agent.id, stretch.endsAt);
    else this.#stretchEnds.delete(agent.id);
    return stretch ? { area: stretch.area, map: agent.map } : regionOfAgent(agent);
  }

  #refreshOrders(): void {
    const open = new Map(this.#hosted.scene.orders().map((order) => [order.id, order]));
    for (const id of new Set([...this.#orders.ids, ...open.keys()])) this.#orders.set(id, open.get(id));
  }

  #liveScene(): LiveScene {
    return liveSceneOf(this.#redactor.scene(this.#readScene()));
  }

  #agent(view: AgentView): LiveAgent {
    const agent = liveAgentOf(this.#hosted.scene, view);
    this.#personal?.set(view.id, agent);
    return this.#redactor.record(agent);
  }

  #entity(view: EntityView): EntityView {
    if (view.carriedBy !== undefined) this.#carried.add(view.id);
    return this.#redactor.record(view);
  }
}

export const liveSceneOf = ({ t: _t, usage: _usage, handlers: _handlers, ...scene }: SceneView): LiveScene => scene;

export function liveAgentOf(scene: Scene, { needs: _, ...view }: AgentView): LiveAgent {
  const { walk, needs: levels } = scene.anchors(view.id);
  return { ...view, walk, levels };
}
