import type { SceneEvent } from "../../schemas/events.ts";
import type { SceneView } from "../../schemas/http.ts";
import type { Frame, LiveAgent, LiveScene, Snapshot } from "../../schemas/live.ts";
import type { AgentView, EntityView, OrderView } from "../../schemas/views.ts";
import { LIMITS } from "../../src/core/limits.ts";
import type { MapName } from "../../src/core/position.ts";
import { type Redactor, redactorFor, tokenRedactor } from "../access/redactor.ts";
import type { VerifiedToken } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import { type Region, showsAgent, showsEntity } from "./area.ts";
import { PersonalView } from "./personal-view.ts";
import { changedFields, TrackedCollection } from "./tracked-collection.ts";

/** Which part of a `ReplicatedView` one socket is shown. */
export interface Viewpoint {
  region: Region | null;
  player: string | null;
  wantsEvents: boolean;
  pass: VerifiedToken | undefined;
}

type Contents = "scene" | "agents" | "entities" | "orders" | "events";
export type FrameContents = Pick<Frame, Contents>;

/**
 * The scene as clients hold it after the last frame. Sockets with the key share one view, and those with tokens
 * another, to which each player's own part is added.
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
  #scene: LiveScene;
  #sceneChange: Partial<LiveScene> | undefined;
  #events: SceneEvent[] = [];
  #unredactedEvents: SceneEvent[] = [];

  constructor(hosted: HostedScene, readScene: () => SceneView, pass: VerifiedToken | undefined) {
    const { scene } = hosted;
    this.#hosted = hosted;
    this.#readScene = readScene;
    this.#redactor = pass ? tokenRedactor(scene.world) : redactorFor(scene.world, pass);
    this.#personal = pass && new PersonalView();
    this.#showsOrders = !pass;
    this.#scene = this.#liveScene();
    this.#agents = new TrackedCollection(
      scene.agents({ limit: LIMITS.agents }).agents.map((view) => this.#agent(view)),
    );
    this.#entities = new TrackedCollection(scene.entities().map((view) => this.#entity(view)));
    this.#orders = new TrackedCollection(this.#showsOrders ? scene.orders() : []);
  }

  /** The map that a token's player is on, or will enter on; with no player, the first. */
  mapOfPlayer(pass: VerifiedToken | undefined): MapName {
    const { player = "", map = this.#hosted.scene.world.firstMap } = pass?.grant ?? {};
    const entity = this.#entities.records.get(player);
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
      if (kind !== "agent") this.#personal?.set(id);
      this.#agents.set(id, kind === "agent" ? this.#agent(scene.agent(id)) : undefined);
      this.#entities.set(id, kind === "entity" ? this.#entity(scene.entity(id)) : undefined);
    }
    if (this.#showsOrders) this.#refreshOrders();
    const before = this.#scene;
    this.#scene = this.#liveScene();
    const change = changedFields(before, this.#scene) ?? this.#scene;
    this.#sceneChange = Object.keys(change).length > 0 ? change : undefined;
    this.#events = this.#redactor.events(events);
    this.#unredactedEvents = events;
  }

  snapshot(viewpoint: Viewpoint, missed: SceneEvent[]): Pick<Snapshot, Contents> {
    const { agent, entity } = filtersOf(viewpoint);
    const redactor = redactorFor(this.#hosted.scene.world, viewpoint.pass);
    return {
      scene: this.#scene,
      agents: [...this.#agents.records.values()]
        .filter(agent)
        .map((each) => this.#personal?.withPart(each, redactor) ?? each),
      entities: [...this.#entities.records.values()].filter(entity),
      orders: [...this.#orders.records.values()],
      events: this.#shown(redactor.events(missed), viewpoint),
    };
  }

  /** The frame for a socket whose last frame showed the region `previous`. */
  frame(viewpoint: Viewpoint, previous: Region | null): FrameContents {
    const is = filtersOf(viewpoint);
    const was = previous === viewpoint.region ? is : filtersOf({ ...viewpoint, region: previous });
    const events = this.#shown(this.#events, viewpoint);
    return {
      scene: this.#sceneChange,
      agents: this.#agents.changesFor(is.agent, was.agent),
      entities: this.#entities.changesFor(is.entity, was.entity),
      orders: this.#orders.changesFor(() => true),
      events: events.length > 0 ? events : undefined,
    };
  }

  /** A frame with the player's own part added; undefined if that would add nothing. */
  personalised(frame: FrameContents, viewpoint: Viewpoint): FrameContents | undefined {
    const { player, pass } = viewpoint;
    if (player === null || !this.#personal?.affects(player, frame.agents)) return undefined;
    const redactor = redactorFor(this.#hosted.scene.world, pass);
    const shown = (id: string) => [this.#agents.records.get(id) ?? []].flat().find(filtersOf(viewpoint).agent);
    const events = this.#shown(redactor.events(this.#unredactedEvents), viewpoint);
    return {
      ...frame,
      agents: this.#personal.changesFor(player, redactor, frame.agents, shown),
      events: events.length > 0 ? events : undefined,
    };
  }

  #shown(events: SceneEvent[], viewpoint: Viewpoint): SceneEvent[] {
    if (!viewpoint.wantsEvents) return [];
    if (!viewpoint.region) return events;
    const shows = filtersOf(viewpoint);
    // The events of the scene's rules have no agent, and so no place. A player has an event when it passes a portal.
    return events.filter(
      ({ agent: id }) =>
        id === "" || this.#agents.involves(id, shows.agent) || this.#entities.involves(id, shows.entity),
    );
  }

  #refreshOrders(): void {
    const open = new Map(this.#hosted.scene.orders().map((order) => [order.id, order]));
    for (const id of new Set([...this.#orders.records.keys(), ...open.keys()])) this.#orders.set(id, open.get(id));
  }

  #liveScene(): LiveScene {
    const { t: _t, usage: _usage, handlers: _handlers, ...scene } = this.#redactor.scene(this.#readScene());
    return scene;
  }

  #agent({ needs: _, ...view }: AgentView): LiveAgent {
    const { walk, needs: levels } = this.#hosted.scene.anchors(view.id);
    this.#personal?.set(view.id, view);
    return this.#redactor.record({ ...view, walk, levels });
  }

  #entity(view: EntityView): EntityView {
    if (view.carriedBy !== undefined) this.#carried.add(view.id);
    return this.#redactor.record(view);
  }
}

const filtersOf = ({ region, player }: Viewpoint) => ({
  agent: (agent: LiveAgent) => showsAgent(region, agent),
  entity: (entity: EntityView) => entity.id === player || showsEntity(region, entity),
});
