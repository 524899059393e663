import type { Point } from "../../schemas/common.ts";
import { distance, distanceToBox, tidy } from "../core/geometry.ts";
import { asPoint, heightOf, onMap, type Position, toPoint } from "../core/position.ts";
import { NONE } from "../core/value.ts";
import type { Expr } from "./node.ts";
import type { Signal } from "./signals.ts";
import type { AgentState, EntityShape, EntityState, Plug } from "./state.ts";
import type { Archetype } from "./world.ts";

/** Agents and entities share one set of ids. */
export type Body = Agent | Entity;

export class Agent {
  /** Its index in the roster. */
  slot = -1;
  gone = false;
  /** What its last update read of its senses, so that nothing else about them wakes it. */
  watchesSenses: "nothing" | "who" | "where" = "nothing";
  /** Signals with no handler, which only an update on the tick `lapsesAfter` can see. */
  lapsing: readonly Signal[] = NONE;
  lapsesAfter = -1;

  constructor(
    readonly state: AgentState,
    readonly archetype: Archetype,
  ) {}

  get id(): string {
    return this.state.id;
  }

  get tags(): readonly string[] {
    return this.state.own.tags ?? this.archetype.definition.tags;
  }

  get faction(): string | undefined {
    const { faction = this.archetype.definition.faction } = this.state.own;
    return faction ?? undefined;
  }

  get enabled(): boolean {
    return true;
  }

  /** Whether it is waiting to hear that another scene has taken it. */
  get isFrozen(): boolean {
    return this.state.departure !== null;
  }

  /** The agent's own clock, which stands still during a pause, so that its walk and timers do too. */
  ownTick(tick: number): number {
    return (this.state.pause?.since ?? tick) - this.state.pausedTicks;
  }
}

/** An entity's trees and conditions, compiled. */
export interface EntityLogic {
  readonly when: Expr<boolean> | null;
  readonly portalWhen: Expr<boolean> | null;
  readonly slots: readonly Plug[];
}

export class Entity {
  /** Where its shape says that it is, map included. A carried entity is with its carrier instead. */
  at: Position;
  gone = false;

  constructor(
    readonly state: EntityState,
    public logic: EntityLogic,
  ) {
    this.at = placeOfShape(state.shape);
  }

  get shape(): EntityShape {
    return this.state.shape;
  }

  get id(): string {
    return this.state.shape.id;
  }

  get tags(): readonly string[] {
    return this.state.shape.tags;
  }

  get faction(): string | undefined {
    return this.state.shape.faction;
  }

  get enabled(): boolean {
    return this.state.shape.enabled;
  }
}

/** The key under which a part of a body is reserved. A later body with the same id has other keys. */
export const claimOn = (body: Body, part: string): string => `${body.state.serial}:${part}`;

export const bySerial = (a: Body, b: Body): number => a.state.serial - b.state.serial;

export const placeOfShape = ({ at, map }: Pick<EntityShape, "at" | "map">): Position => onMap(at, map);

/** An entity's shape at another position, with its marks and slots moved along. */
export function movedTo(shape: EntityShape, to: Position): EntityShape {
  const at = toPoint(to);
  if (shape.at === at) return shape;
  const [from, height] = [heightOf(shape.at) ?? 0, heightOf(at)];
  const lift = (z = from) => (height === undefined ? undefined : tidy(z + height - from));
  const shift = (part: Point) =>
    asPoint(tidy(part[0] + at[0] - shape.at[0]), tidy(part[1] + at[1] - shape.at[1]), lift(heightOf(part)));
  const moved = { ...shape, at };
  if (to.length === 4) moved.map = to[3];
  if (shape.marks) moved.marks = shape.marks.map((mark) => ({ ...mark, at: shift(mark.at) }));
  if (shape.slots) moved.slots = shape.slots.map((slot) => (slot.at ? { ...slot, at: shift(slot.at) } : slot));
  return moved;
}

/**
 * How far a point is outside an entity. The entity is a circle if `radius` or its own radius is given, and otherwise a
 * box of its `size`.
 */
export function distanceOutside(shape: EntityShape, point: Position, radius = shape.radius): number {
  if (point.length === 4 && point[3] !== shape.map) return Number.POSITIVE_INFINITY;
  if (radius === undefined && shape.size) return distanceToBox(point, shape.at, shape.size);
  return distance(point, shape.at) - (radius ?? 0);
}
