import type { SceneEvent } from "../../schemas/events.ts";
import { placeAt } from "../core/anchors.ts";
import { GameClock } from "../core/game-clock.ts";
import { LIMITS } from "../core/limits.ts";
import type { Position } from "../core/position.ts";
import { mapOf, onMap } from "../core/position.ts";
import { Agent, type Body, Entity, movedTo, placeOfShape } from "./body.ts";
import { Claims } from "./claims.ts";
import type { EventBody, EventLog } from "./event-log.ts";
import { Roster } from "./roster.ts";
import type { EntityShape, SceneState } from "./state.ts";
import { sizeOfBody, sizeOfValues } from "./stored-size.ts";
import type { System, SystemClass } from "./system.ts";
import { TagIndex } from "./tags.ts";
import { WorkMeter } from "./work-meter.ts";
import type { World } from "./world.ts";

/** A scene's bodies, who is to be woken when, and its budgets. What features derive from these is in their systems. */
export class Stage {
  readonly roster = new Roster();
  readonly bodies = new Map<string, Body>();
  readonly entities = new Map<string, Entity>();
  readonly players = new Set<Entity>();
  readonly claims = new Claims();
  readonly tags = new TagIndex(this);
  readonly work = new WorkMeter();
  readonly gameClock: GameClock;
  readonly systems: readonly System[];
  /** The ids of the agents that have been removed, until their deferred effects have run. */
  readonly leaving = new Set<string>();
  /** The ids of the bodies that may have changed; null unless a host is asking. */
  changedIds: Set<string> | null = null;
  /** The `storedSize` of all blackboards. */
  storedSize: number;
  /** The roster slot being updated: -1 before the first of a tick, and past the last between ticks. */
  cursor = Number.POSITIVE_INFINITY;
  /** How many slots were filled when this tick began. Later arrivals have their first update on the next. */
  present = 0;

  private readonly systemsByClass = new Map<SystemClass, object>();
  /** The systems' hooks that are called most, looked up once. */
  private readonly onAdded: readonly ((body: Body) => void)[];
  private readonly onMoved: readonly ((agent: Agent) => void)[];
  private readonly deferred: (() => void)[] = [];
  private readonly watchers = new Map<string, Set<Agent>>();

  constructor(
    readonly world: World,
    readonly state: SceneState,
    public events: EventLog,
    public log: (line: string) => void,
  ) {
    this.gameClock = new GameClock(world.clock, state);
    this.storedSize = sizeOfValues(state.shared);
    for (const type of world.features.all.flatMap(({ systems }) => systems))
      this.systemsByClass.set(type, new type(this));
    this.systems = [...this.systemsByClass.values()];
    this.onAdded = this.systems.flatMap((system) => system.added?.bind(system) ?? []);
    this.onMoved = this.systems.flatMap((system) => system.moved?.bind(system) ?? []);
  }

  system<T extends object>(type: SystemClass<T>): T {
    return this.systemsByClass.get(type) as T;
  }

  get t(): number {
    return this.world.clock.secondsIn(this.state.tick);
  }

  emit(agent: Body, body: EventBody): void {
    this.events.add({ seq: this.events.seq + 1, t: this.t, agent: agent.id, ...body } as SceneEvent);
  }

  agent(id: string): Agent | undefined {
    const body = this.bodies.get(id);
    return body instanceof Agent ? body : undefined;
  }

  positionOf(body: Body): Position {
    const agent = body instanceof Agent ? body : this.carrierOf(body);
    if (!agent) return (body as Entity).at;
    const { walk, at } = agent.state;
    return walk ? onMap(placeAt(walk, agent.ownTick(this.state.tick), this.world.clock.tick), mapOf(at)) : at;
  }

  /** An entity's shape at its present position, which for a carried entity is its carrier's. */
  shapeOf(entity: Entity): EntityShape {
    return entity.state.carriedBy === null ? entity.shape : movedTo(entity.shape, this.positionOf(entity));
  }

  carrierOf({ state }: Entity): Agent | undefined {
    return state.carriedBy === null ? undefined : this.agent(state.carriedBy);
  }

  /** Whether a body has been copied for a journey, as a traveller or what it carries, so that a change could be lost. */
  isFrozen(body: Body): boolean {
    return (body instanceof Agent ? body : this.carrierOf(body))?.isFrozen ?? false;
  }

  /** Why the scene's blackboards cannot grow by this much, if they cannot. */
  storeProblem(growth: number): string | undefined {
    const isFull = growth > 0 && this.storedSize + growth > LIMITS.storedValues;
    return isFull
      ? `the scene's blackboards are full, at ${LIMITS.storedValues} characters; keep less in them`
      : undefined;
  }

  add(body: Body): void {
    this.bodies.set(body.id, body);
    if (body instanceof Entity) {
      this.entities.set(body.id, body);
      if (body.shape.player) this.players.add(body);
    } else {
      this.roster.add(body, this.state.tick + 1);
      for (const claim of body.state.claims) this.claims.add(claim, body);
    }
    this.tags.add(body, body.tags);
    this.storedSize += sizeOfBody(body);
    this.changed(body);
    for (const added of this.onAdded) added(body);
  }

  /** The body is gone at once. What it held is released by deferred effects. */
  remove(body: Body): void {
    this.bodies.delete(body.id);
    body.gone = true;
    if (body instanceof Agent) {
      this.roster.remove(body);
      this.leaving.add(body.id);
    } else {
      this.entities.delete(body.id);
      this.players.delete(body);
    }
    this.tags.remove(body, body.tags);
    this.storedSize -= sizeOfBody(body);
    this.changed(body);
    for (const system of this.systems) system.removed?.(body);
  }

  reshape(entity: Entity, shape: EntityShape): void {
    const before = entity.shape;
    this.changed(entity);
    entity.state.shape = shape;
    entity.at = placeOfShape(shape);
    const hasMoved = before.at !== shape.at || before.map !== shape.map;
    if (before.tags !== shape.tags || hasMoved || entity.state.carriedBy !== null) {
      this.tags.remove(entity, before.tags);
      this.tags.add(entity, shape.tags);
    }
    if (before.blackboard !== shape.blackboard)
      this.storedSize += sizeOfValues(shape.blackboard) - sizeOfValues(before.blackboard);
    if (shape.player) this.players.add(entity);
    else this.players.delete(entity);
    this.changed(entity);
    for (const system of this.systems) system.reshaped?.(entity, before);
  }

  /** Tells all that depends on an agent's position that it has been put elsewhere, or has set off. */
  moved(agent: Agent): void {
    this.tags.moved(agent);
    this.changed(agent);
    for (const moved of this.onMoved) moved(agent);
  }

  turned(agent: Agent): void {
    for (const system of this.systems) system.turned?.(agent);
  }

  claim(agent: Agent, claim: string, of: Body): void {
    agent.state.claims = [...agent.state.claims, claim];
    this.claims.add(claim, agent);
    this.changed(of);
  }

  release(agent: Agent, claim: string, id: string): void {
    const held = agent.state.claims.indexOf(claim);
    if (held < 0) return;
    agent.state.claims = agent.state.claims.toSpliced(held, 1);
    this.claims.remove(claim, agent);
    const body = this.bodies.get(id);
    if (body) this.changed(body);
  }

  /** Queues an effect that may cancel a tree until no tree is running, so that the interpreter is never re-entered. */
  defer(effect: () => void): void {
    this.deferred.push(effect);
  }

  /** Runs the deferred effects, and those that they defer in turn. */
  settle(): void {
    if (this.deferred.length === 0) return;
    for (const effect of this.deferred) effect();
    this.deferred.length = 0;
    if (this.leaving.size > 0) this.leaving.clear();
  }

  /** Has an agent updated on this tick if its slot is still to come, and otherwise on the next. */
  wake(agent: Agent): void {
    if (agent.gone) return;
    this.changedIds?.add(agent.id);
    const isStillToCome = agent.slot > this.cursor && agent.slot < this.present;
    this.roster.updates.bringForward(agent.slot, this.state.tick + (isStillToCome ? 0 : 1));
  }

  /** Wakes an agent, once, when a topic changes: an id, a tag or a shared key. A name shared by two only wakes it early. */
  watch(topic: string, agent: Agent): void {
    const watchers = this.watchers.get(topic);
    if (watchers) watchers.add(agent);
    else this.watchers.set(topic, new Set([agent]));
  }

  notify(topic: string): void {
    // A restore notifies for every body while nobody watches, and a lookup would hash each topic.
    const watchers = this.watchers.size > 0 && this.watchers.get(topic);
    if (!watchers) return;
    this.watchers.delete(topic);
    for (const agent of watchers) this.wake(agent);
  }

  /** Wakes whoever has read this body, or searched among its tags. */
  changed(body: Body): void {
    this.changedIds?.add(body.id);
    if (this.watchers.size === 0) return;
    this.notify(body.id);
    for (const tag of body.tags) this.notify(tag);
  }

  /** Stale watches pile up. Dropping them all is safe, and costs each watcher one idle update. */
  pruneWatchers(): void {
    if (this.watchers.size < 1_000 + 4 * this.bodies.size) return;
    for (const topic of [...this.watchers.keys()]) this.notify(topic);
  }
}
