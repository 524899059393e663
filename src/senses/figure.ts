import type { Senses } from "../../schemas/agent.ts";
import { travelled } from "../core/anchors.ts";
import { NEVER } from "../core/clock.ts";
import { along, legsOf } from "../core/geometry.ts";
import { mapOf, onMap, type Position } from "../core/position.ts";
import { Agent, type Body } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { Walk } from "../movement/state.ts";
import { activeWalk, facingOf } from "../movement/walk.ts";
import { Cone } from "./cone.ts";
import type { Cell } from "./figure-grid.ts";
import type { Stimulus } from "./memory.ts";

/** An agent or a player, as the senses know it. What its neighbours read on each pass is copied here. */
export class Figure implements Stimulus {
  x = Number.NaN;
  y = Number.NaN;
  at: Position;
  readonly serial: number;
  readonly id: string;
  readonly sense = "sight";
  tags: readonly string[];
  faction: string | undefined;
  /** Its cell in each `FigureGrid`. */
  readonly cells: Cell[] = [];

  readonly senses: Senses | undefined;
  readonly cone: Cone | undefined;
  /** The tick by which it must sense again, even if nothing near it changes. */
  due = NEVER;

  private walk: Walk | null = null;
  private legs: readonly number[] = [];
  /** The index of the point that it was last walking to. */
  private next = 0;

  constructor(
    private readonly stage: Stage,
    readonly body: Body,
  ) {
    this.at = stage.positionOf(body);
    this.serial = body.state.serial;
    this.id = body.id;
    this.tags = body.tags;
    this.faction = body.faction;
    this.senses = body instanceof Agent ? body.archetype.definition.senses : undefined;
    this.cone = this.senses?.sight && new Cone(this.senses.sight);
  }

  /** Copies the body as it is now. True if it is walking, and so will have changed again by the next pass. */
  refresh(): boolean {
    const { stage, body } = this;
    const walk = body instanceof Agent ? activeWalk(body) : null;
    const hasTurned = walk ? this.follow(body as Agent, walk) : true;
    if (!walk) this.at = stage.positionOf(body);
    this.walk = walk;
    this.x = this.at[0];
    this.y = this.at[1];
    this.tags = body.tags;
    this.faction = body.faction;
    if (hasTurned) this.cone?.face(facingOf(stage, body as Agent));
    return walk !== null;
  }

  /** Moves along a walk. True if that is onto another leg. */
  private follow(agent: Agent, walk: Walk): boolean {
    const { state, world } = this.stage;
    const isNew = walk !== this.walk;
    if (isNew) this.legs = legsOf(walk.path);
    const { at, next } = along(walk.path, travelled(walk, agent.ownTick(state.tick), world.clock.tick), this.legs);
    const hasTurned = isNew || next !== this.next;
    this.at = onMap(at, mapOf(agent.state.at));
    this.next = next;
    return hasTurned;
  }
}
