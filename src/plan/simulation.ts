import type { Json, JsonObject } from "../../schemas/common.ts";
import { clamp } from "../core/curve.ts";
import { tidy } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import type { Position } from "../core/position.ts";
import { type MapName, mapOf } from "../core/position.ts";
import { draw } from "../core/random.ts";
import { equal } from "../core/value.ts";
import { asData } from "../expression/convert.ts";
import { type Body, Entity } from "../model/body.ts";
import type { Mapping } from "../model/mapping.ts";
import { TickContext } from "../model/tick-context.ts";
import { LIGHT_WORK } from "../model/work-budget.ts";
import type { Need } from "../model/world.ts";
import { Doors, navigationAt } from "../movement/doors.ts";
import { createNavigation } from "../space/create-navigation.ts";
import type { Navigation } from "../space/navigation.ts";

/** Places nearer than a twentieth of a tile count as one, or walking to and fro would never repeat a state. */
const GRAIN = 20;

/** About what trying a mapping costs, in node starts. */
const STEPS_PER_TRY = 8;

const NO_VALUES: ReadonlyMap<string, Json> = new Map();

export interface Step {
  readonly mapping: Mapping;
  /** Its `target`, `item` and selectors. */
  readonly locals: JsonObject;
  /** Its walk included. */
  readonly cost: number;
  readonly walk: number;
}

/** A state of the search: what would differ from the real scene after some mappings. */
export class PlanState {
  values = NO_VALUES;
  /** Null until the agent has walked. */
  at: Position | null = null;
  carrying: readonly string[];
  step: Step | null = null;
  length = 0;
  /** What its last step took off the drive. */
  reduction = 0;
  isGoal = false;

  constructor(
    readonly before: PlanState | null,
    carrying: readonly string[] = [],
  ) {
    this.carrying = before?.carrying ?? carrying;
    if (!before) return;
    this.values = before.values;
    this.at = before.at;
    this.length = before.length + 1;
  }

  /** Equal for states that are the same. */
  get key(): string {
    const { at, carrying, values } = this;
    let key = this.isGoal ? "goal" : "";
    if (at) for (const part of at) key += ` ${typeof part === "number" ? Math.round(part * GRAIN) : part}`;
    if (carrying.length > 0) key += JSON.stringify(carrying.toSorted());
    for (const name of [...values.keys()].sort()) {
      const value = values.get(name);
      key += `\n${name}=${typeof value === "number" || typeof value === "boolean" ? value : JSON.stringify(value)}`;
    }
    return key;
  }

  /** The states that led here, this one included and the start left out. */
  get history(): PlanState[] {
    const history: PlanState[] = [];
    for (let each: PlanState = this; each.before; each = each.before) history.push(each);
    return history.reverse();
  }
}

/**
 * A `TickContext` that reads and writes a `PlanState`, so that expressions and changes are simulated by the code that
 * runs them.
 */
export class Simulation extends TickContext {
  readonly start: PlanState;
  planState: PlanState;
  /** The tick is over its budget, so only a short search is made, and a longer one waits for the next tick. */
  readonly isRushed = this.stage.work.isOverBudget;
  /** The searches for all of a drive's roots stop when the stage's work comes to this. */
  readonly workLimit = this.stage.work.spent + (this.isRushed ? LIGHT_WORK : LIMITS.planWork);
  private readonly stream = { random: 0 };
  /** The doors whose `enabled` some state of the search has changed. */
  private readonly doorsTried = new Set<Entity>();
  private readonly spareMaps = new Map<MapName, Navigation>();

  constructor(
    private readonly real: TickContext,
    readonly drive: Need | null,
  ) {
    super(real.stage, real.agent);
    real.keysRead = -1;
    this.isDryRun = real.isDryRun;
    this.delivered = real.delivered;
    this.start = new PlanState(null, real.carrying);
    this.planState = this.start;
  }

  /**
   * Moves to a state. The random stream is reset each time, so that planning again with nothing changed gives the same
   * plan.
   */
  enter(planState: PlanState, locals: JsonObject): void {
    this.planState = planState;
    this.scope = { locals };
    this.stream.random = this.state.random;
    this.stage.work.steps += STEPS_PER_TRY + this.steps;
    this.steps = 0;
  }

  /** The navigation of a position's map as it would be, with the doors that this state has opened or shut. */
  navigationAt(at: Position): Navigation {
    const { stage, doorsTried } = this;
    const isShut = (door: Entity) => (doorsTried.has(door) ? this.keyOf(door, "enabled") : door.enabled);
    if (doorsTried.size === 0 || [...doorsTried].every((door) => isShut(door) === door.enabled))
      return navigationAt(stage, at);
    const map = mapOf(at);
    const doors = stage.system(Doors).on(map);
    const spare = this.spareMaps.get(map) ?? createNavigation(stage.world.maps.get(map), stage.work);
    this.spareMaps.set(map, spare);
    spare.setDoors(
      [...doors].filter((door) => isShut(door) && door.state.carriedBy === null).map(({ shape }) => shape),
    );
    stage.work.steps += doors.size;
    return spare;
  }

  override draw(): number {
    return draw(this.stream);
  }

  override wakeIn(ticks: number): void {
    this.real.wakeIn(ticks);
  }

  /** An expression that fails in one state and works in another must not be logged over and over. */
  override clearError(): void {}

  override get carrying(): readonly string[] {
    return this.planState.carrying;
  }

  override positionOf(body: Body): Position {
    const isWithAgent = body === this.agent || this.planState.carrying.includes(body.id);
    return isWithAgent ? (this.planState.at ?? super.positionOf(this.agent)) : super.positionOf(body);
  }

  override key(slot: number): Json {
    return this.read(`k${slot}`, super.key(slot));
  }

  override setKey(slot: number, value: Json): void {
    this.write(`k${slot}`, value, super.key(slot));
  }

  override shared(name: string, slot: number): Json {
    return this.read(`s${slot}`, super.shared(name, slot));
  }

  override setShared(name: string, slot: number, value: Json): void {
    this.write(`s${slot}`, value, super.shared(name, slot));
  }

  override keyOf(body: Body, key: string): Json {
    const value = super.keyOf(body, key);
    return body === this.agent || this.planState.values.size === 0
      ? value
      : this.read(`${body.state.serial}.${key}`, value);
  }

  override setKeyOf(body: Body, key: string, value: Json): void {
    if (key === "enabled" && body instanceof Entity && body.shape.blocks) this.doorsTried.add(body);
    const slot = body === this.agent ? this.stage.world.keys.get(key) : undefined;
    if (slot !== undefined) this.setKey(slot, value);
    else this.write(`${body.state.serial}.${key}`, value, super.keyOf(body, key));
  }

  override assumed(name: () => string, real: Json): Json {
    return this.read(name(), real);
  }

  override assume(name: () => string, value: Json, real: Json): boolean {
    this.write(name(), value, real);
    return true;
  }

  override level(need: Need, bound?: number): number {
    return (this.planState.values.get(`n${need.name}`) as number | undefined) ?? super.level(need, bound);
  }

  override setLevel(need: Need, level: number): void {
    const real = need.levelOf(this.agent, this.tick);
    if (need === this.drive) this.planState.reduction += (this.read(`n${need.name}`, real) as number) - level;
    this.write(`n${need.name}`, clamp(tidy(level), 0, 1), real);
  }

  private read(name: string, real: Json): Json {
    const value = this.planState.values.get(name);
    return value === undefined ? real : value;
  }

  private write(name: string, value: Json, real: Json): void {
    // A loop copies a small map several times quicker than the constructor does.
    const values = new Map<string, Json>();
    for (const [each, kept] of this.planState.values) values.set(each, kept);
    if (equal(value, real)) values.delete(name);
    else values.set(name, asData(value));
    this.planState.values = values;
  }
}
