import type { Json, Place } from "../../schemas/common.ts";
import type { Timing } from "../../schemas/plans.ts";
import { LIMITS } from "../core/limits.ts";
import type { Position } from "../core/position.ts";
import { mapOf, onMap } from "../core/position.ts";
import { draw } from "../core/random.ts";
import { unknownName } from "../core/suggest.ts";
import { NONE, own, show } from "../core/value.ts";
import { asData, expected } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import { writeKey, writeShared } from "./blackboard.ts";
import { Agent, type Body, type Entity } from "./body.ts";
import type { EventBody } from "./event-log.ts";
import type { Action, Run } from "./frame.ts";
import { heightProblem, onGround } from "./ground.ts";
import { mapProblem } from "./maps.ts";
import type { Expr } from "./node.ts";
import type { Signal } from "./signals.ts";
import type { Stage } from "./stage.ts";
import type { AgentState } from "./state.ts";
import { growthOfKey, storedSize } from "./stored-size.ts";
import { WorkBudget } from "./work-budget.ts";
import type { Need } from "./world.ts";

/** What a node's ancestors put in scope for it. */
export interface NodeScope {
  /** `signal`, `target`, `outcome` and the like. */
  readonly locals: Readonly<Record<string, Json>>;
  /** Fires the running mapping's changes of that timing. */
  readonly fire?: (timing: Timing) => void;
}

const NO_SCOPE: NodeScope = { locals: {} };

/**
 * What nodes and expressions see of the scene during one agent's update. It subscribes the agent to what they read
 * through it, so that afterwards the agent can sleep until one of those things changes.
 */
export class TickContext extends WorkBudget {
  /** Nodes entered and not yet left. */
  depth = 0;
  scope = NO_SCOPE;
  /** The run whose step is being ticked. */
  run: Run | null = null;
  /** The action that has just started and has yet to run. */
  justStarted: Action | null = null;
  /** The place that the last walk to fail had no way to. */
  missedGoal: Position | undefined = undefined;
  /** A portal's `when` is being read. */
  inPortalWhen = false;
  /** The candidate of `nearest` or `anyOf`. */
  it: Json = null;
  /** The interrupt that `interrupt.*` reads while an offer is being weighed. */
  offered: AgentState["interrupt"] = null;
  /** The signals that this update has taken from the inbox. */
  delivered: readonly Signal[] = NONE;
  /** Set whenever `received` finds its signal. */
  sawDelivery = false;
  /** When not null, gathers the ids of the nodes whose cooldowns begin as they are cancelled. */
  cooldownsBegun: string[] | null = null;
  /** The scene is only being inspected, so nothing is logged or subscribed to. */
  isDryRun = false;
  /**
   * A bit mask of the agent's own keys that have been read (slots 32 apart share a bit). Writing such a key wakes the
   * agent again. An update starts with none set; any other context must assume all.
   */
  keysRead = -1;
  private memos: Map<object, unknown> | null = null;

  /** The ids of the entities that the agent carries. */
  get carrying(): readonly string[] {
    return this.state.carrying;
  }

  /** From the agent's own stream. */
  draw(): number {
    return draw(this.state);
  }

  /** Keeps a value for the rest of this update, keyed by the definition that it is about. */
  setMemo(about: object, value: unknown): void {
    this.memos ??= new Map();
    this.memos.set(about, value);
  }

  memo<T>(about: object): T | undefined {
    return this.memos?.get(about) as T | undefined;
  }

  emit(happening: EventBody): void {
    this.stage.emit(this.agent, happening);
  }

  /** Reserves a part of a body, named by `claimOn`. */
  claim(claim: string, of: Body): void {
    this.stage.claim(this.agent, claim, of);
  }

  release(claim: string, id: string): void {
    this.stage.release(this.agent, claim, id);
  }

  holdersOf(claim: string): readonly Agent[] {
    return this.stage.claims.holdersOf(claim);
  }

  watch(topic: string): void {
    if (!this.isDryRun) this.stage.watch(topic, this.agent);
  }

  /** Wakes the agent when whom it senses changes, or also where they are. */
  watchSenses(what: "who" | "where"): void {
    if (!this.isDryRun && this.agent.watchesSenses !== "where") this.agent.watchesSenses = what;
  }

  /** An expression's value. If it throws a `Mistake`, that is logged and the value is undefined. */
  evaluate<T>(expr: Pick<Expr<T>, "at" | "evaluate">): T | undefined {
    this.evaluations++;
    try {
      const value = expr.evaluate(this);
      if (this.state.faults.length > 0) this.clearError(expr.at);
      return value;
    } catch (error) {
      return this.report(expr.at, error) ?? undefined;
    }
  }

  /** Logs a caught `Mistake`, which is the world's author's. Any other error is the engine's, and is thrown on. */
  report(at: string, error: unknown): null {
    if (!(error instanceof Mistake)) throw error;
    this.logError(at, error.message);
    return null;
  }

  /** Like `evaluate`, for a piece of a node's own code. */
  attempt<T>(at: string, work: () => T): T | undefined {
    return this.evaluate({ at, evaluate: work });
  }

  /** A missing condition holds, and a broken one does not. */
  passes(condition: Expr<boolean> | null): boolean {
    return condition === null || this.evaluate(condition) === true;
  }

  /** Logs an error, once for each path in the world until that path next works. */
  logError(at: string, message: string): void {
    if (this.isDryRun || this.state.faults.includes(at)) return;
    this.steps += this.state.faults.length >> 3;
    this.state.faults = [...this.state.faults, at];
    this.state.lastError = { at, message };
    this.emit({ type: "error", message, at });
  }

  clearError(at: string): void {
    if (this.isDryRun || !this.state.faults.includes(at)) return;
    this.state.faults = this.state.faults.filter((place) => place !== at);
    // A tree that is used twice may fail at the same path on the next tick.
    this.wakeIn(1);
  }

  key(slot: number): Json {
    this.keysRead |= 1 << slot;
    return this.state.keys[slot] as Json;
  }

  setKey(slot: number, value: Json): void {
    if (this.state.keys[slot] !== value) this.writeKeyOf(this.agent, slot, value);
  }

  shared(name: string, slot: number): Json {
    this.watch(name);
    return this.stage.state.shared[slot] as Json;
  }

  setShared(name: string, slot: number, value: Json): void {
    if (this.stage.state.shared[slot] === value) return;
    this.checkRoom(storedSize(asData(value)) - storedSize(this.stage.state.shared[slot] as Json));
    writeShared(this.stage, name, slot, value);
  }

  private writeKeyOf(agent: Agent, slot: number, value: Json): void {
    this.checkRoom(growthOfKey(agent, slot, asData(value)));
    writeKey(this.stage, agent, slot, value, agent !== this.agent || (this.keysRead & (1 << slot)) !== 0);
  }

  checkRoom(growth: number): void {
    const problem = this.stage.storeProblem(growth);
    if (problem) throw new Mistake(problem);
  }

  /** A value that a feature keeps, as it stands in the plan that is being searched for. Outside a search it is `real`. */
  assumed(_name: () => string, real: Json): Json {
    return real;
  }

  /** True if a plan is being searched for, and so has taken this write in place of the scene. */
  assume(_name: () => string, _value: Json, _real: Json): boolean {
    return false;
  }

  need(name: string): Need {
    const { needs, name: archetype } = this.agent.archetype;
    const need = needs.find((each) => each.name === name);
    if (!need) throw new Mistake(`the archetype ${show(archetype)} has no need ${show(name)}; add it to its \`needs\``);
    return need;
  }

  /** With a `bound`, the reader cares only which side of it the level is on. */
  level(need: Need, bound?: number): number {
    return need.read(this, bound);
  }

  setLevel(need: Need, level: number): void {
    need.write(this, level);
  }

  find(id: string): Body | undefined {
    if (id === this.state.id) return this.agent;
    this.watch(id);
    return this.stage.bodies.get(id);
  }

  /** The entity with an id, if there is one. */
  entity(id: string): Entity | undefined {
    const body = this.find(id);
    return body instanceof Agent ? undefined : body;
  }

  body(id: string): Body {
    const body = this.find(id);
    if (!body) throw new Mistake(`there is no agent or entity ${show(id)} in the scene`);
    return body;
  }

  /** A key of any agent or entity; null if it has none of that name. */
  keyOf(body: Body, key: string): Json {
    if (!(body instanceof Agent)) return key === "enabled" ? body.enabled : (own(body.shape.blackboard, key) ?? null);
    const slot = this.world.keys.get(key);
    if (slot === undefined) return null;
    return body === this.agent ? this.key(slot) : (body.state.keys[slot] as Json);
  }

  setKeyOf(body: Body, key: string, value: Json): void {
    const { stage } = this;
    if (stage.isFrozen(body)) throw new Mistake(`${show(body.id)} is leaving for another scene`);
    if (body instanceof Agent) {
      const slot = stage.world.keys.get(key);
      if (slot === undefined) throw new Mistake(unknownName("blackboard key", key, stage.world.keys.keys()));
      this.writeKeyOf(body, slot, value);
    } else if (key === "enabled") {
      stage.reshape(body, {
        ...body.shape,
        enabled: typeof value === "boolean" ? value : expected("true or false", value),
      });
    } else {
      const blackboard = { ...body.shape.blackboard, [key]: asData(value) };
      if (Object.keys(blackboard).length > LIMITS.entityKeys) {
        throw new Mistake(`an entity may have at most ${LIMITS.entityKeys} keys`);
      }
      const growth = storedSize(value) - storedSize(own(body.shape.blackboard, key) ?? null);
      this.checkRoom(growth);
      stage.storedSize += growth;
      body.state.shape = { ...body.shape, blackboard };
      stage.changed(body);
    }
  }

  /** A body's position. If the body is moving, the agent is woken on the next tick to read it again. */
  positionOf(body: Body): Position {
    const walker = body instanceof Agent ? body : this.stage.carrierOf(body);
    if (walker?.state.walk) this.wakeIn(1);
    else if (body === this.agent) this.watch(body.id);
    return this.stage.positionOf(body);
  }

  /** Where the agent is. */
  get here(): Position {
    return this.positionOf(this.agent);
  }

  /** Where a place is. A point that names no map is on the agent's own. */
  pointOf(place: Place): Position {
    if (typeof place === "string") return this.positionOf(this.body(place));
    const map = mapOf(place) ?? mapOf(this.state.at) ?? this.world.firstMap;
    const problem = mapProblem(this.world.definition, map) ?? heightProblem(this.world.maps, place);
    if (problem) throw new Mistake(problem);
    return onGround(this.world.maps, onMap(place, map));
  }
}

/** A context for reading the scene as an agent would, outside its update. It logs nothing and subscribes to nothing. */
export function inspecting(stage: Stage, agent: Agent): TickContext {
  const ctx = new TickContext(stage, agent);
  ctx.isDryRun = true;
  return ctx;
}
