import { NEVER } from "../core/clock.ts";
import { isWithin } from "../core/geometry.ts";
import { Agent, type Body, type Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import type { System } from "../model/system.ts";
import { Figure } from "./figure.ts";
import { type Cell, FigureGrid } from "./figure-grid.ts";
import { remember, type Stimulus } from "./memory.ts";
import { cellSideFor, Sight } from "./sight.ts";
import { FIGURES } from "./state.ts";

const PERIOD = 0.2;

/**
 * The part of a tick in which agents look and listen. An agent only does so if it or a figure near it has changed, a
 * noise or a door may bear on it, or one of its memories is due to fade.
 */
export class Perception implements System {
  private readonly figures = new Map<Body, Figure>();
  /** The bodies that may differ from their figures at the next pass. */
  private readonly changed = new Set<Body>();
  /** The figures that were walking at the last pass. */
  private walking: Figure[] = [];
  private readonly grids = new Map<number, FigureGrid>();
  private hasDoorChanged = false;
  /** No figure is `due` before this. */
  private earliest = NEVER;
  private readonly period: number;
  private readonly isUsed: boolean;

  constructor(private readonly stage: Stage) {
    this.period = stage.world.clock.periodOf(PERIOD);
    const senses = [...stage.world.archetypes.values()].flatMap(({ definition }) => definition.senses ?? []);
    this.isUsed = senses.length > 0;
    for (const side of new Set(senses.flatMap(({ sight }) => (sight ? cellSideFor(sight.range) : []))))
      this.grids.set(side, new FigureGrid(side, this.grids.size));
  }

  added(body: Body): void {
    if (!(body instanceof Agent)) this.reshaped(body, body.shape);
    else this.turned(body);
    if (body instanceof Agent || body.shape.player) this.stage.notify(FIGURES);
  }

  removed(body: Body): void {
    this.added(body);
  }

  reshaped(entity: Entity, before: EntityShape): void {
    if (!this.isUsed) return;
    if (entity.shape.player || before.player) this.changed.add(entity);
    if (entity.shape.blocks || before.blocks) this.hasDoorChanged = true;
  }

  moved(agent: Agent): void {
    this.turned(agent);
  }

  turned(agent: Agent): void {
    if (this.isUsed) this.changed.add(agent);
  }

  /** The first pass that could find anything new. */
  get nextDue(): number {
    const from = this.hasNews ? this.stage.state.tick + 1 : Math.max(this.earliest, this.stage.state.tick + 1);
    return from === NEVER ? NEVER : Math.ceil(from / this.period) * this.period;
  }

  private get hasNews(): boolean {
    return this.hasDoorChanged || this.changed.size + this.walking.length + this.stage.state.noises.length > 0;
  }

  run(everything: boolean): void {
    const { stage } = this;
    const { tick, noises } = stage.state;
    if (tick % this.period !== 0) return;
    if (everything) for (const body of this.figures.keys()) this.changed.add(body);
    if (!this.hasNews && tick < this.earliest) return;
    this.updateFigures(tick);
    const sight = new Sight(stage, this.figures);
    this.earliest = NEVER;
    for (const figure of this.figures.values()) {
      this.sense(figure, sight, tick);
      if (figure.due < this.earliest) this.earliest = figure.due;
    }
    stage.work.sightTests += this.figures.size;
    this.hasDoorChanged = false;
    noises.length = 0;
  }

  private updateFigures(tick: number): void {
    const { walking, changed, figures } = this;
    this.walking = [];
    for (const figure of walking) if (!changed.has(figure.body)) this.updateFigure(figure, tick);
    for (const body of changed) {
      const figure = figures.get(body) ?? new Figure(this.stage, body);
      if (!body.gone && (body instanceof Agent || (body.shape.player && body.enabled))) {
        figures.set(body, figure);
        this.updateFigure(figure, tick);
      } else if (figures.delete(body)) for (const grid of this.grids.values()) grid.remove(figure, tick);
    }
    changed.clear();
  }

  private updateFigure(figure: Figure, tick: number): void {
    if (figure.refresh()) this.walking.push(figure);
    for (const grid of this.grids.values()) grid.place(figure, tick);
    figure.due = tick;
  }

  private sense(figure: Figure, sight: Sight, tick: number): void {
    const { stage } = this;
    const { body: agent, cone, senses } = figure;
    const cell = cone && (figure.cells[(this.grids.get(cellSideFor(cone.range)) as FigureGrid).index] as Cell);
    const heard = senses?.hearing && stage.state.noises.length > 0 ? hear(stage, figure, senses.hearing.range) : [];
    const mayHaveChanged = cell !== undefined && (cell.changedAroundAt === tick || this.hasDoorChanged);
    if (!mayHaveChanged && figure.due > tick && heard.length === 0) return;
    figure.due = NEVER;
    if (!(agent instanceof Agent) || agent.isFrozen) return;
    const seen = cone && cell && !agent.state.asleep ? sight.seenBy(figure, cone, cell) : [];
    const sensed = heard.length === 0 || agent.state.asleep ? seen : [...seen, ...heard];
    figure.due = remember(stage, agent, sensed);
    stage.work.steps += 1 + (sensed.length >> 2);
  }
}

/** Gives, for each source, its last noise that a figure can hear. */
function hear(stage: Stage, listener: Figure, range: number): Stimulus[] {
  const heard = new Map<string | null, Stimulus>();
  for (const { at, loudness, source } of stage.state.noises) {
    if (source === listener.id || !isWithin(listener.at, at, range * loudness)) continue;
    const maker = source === null ? undefined : stage.bodies.get(source);
    heard.set(source, { id: source, sense: "hearing", at, tags: maker?.tags ?? [], faction: maker?.faction });
  }
  return [...heard.values()];
}
