import { NEVER } from "../core/clock.ts";
import { isWithin } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import { Agent, type Body, type Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import type { System } from "../model/system.ts";
import { remember } from "./memory.ts";
import { Figures } from "./sight.ts";
import { FIGURES, type Percept } from "./state.ts";

const PERIOD = 0.2;

/** The part of a tick in which agents look and listen. */
export class Perception implements System {
  /** Nothing that could be sensed changes after this tick. */
  private dirtyUntil: number;
  private readonly period: number;
  private readonly isUsed: boolean;

  constructor(private readonly stage: Stage) {
    this.dirtyUntil = stage.state.tick;
    this.period = stage.world.clock.periodOf(PERIOD);
    this.isUsed = [...stage.world.archetypes.values()].some(({ definition }) => definition.senses);
  }

  /** Has the senses run on each pass until that tick. */
  markDirty(until = this.stage.state.tick): void {
    if (until > this.dirtyUntil) this.dirtyUntil = until;
  }

  added(body: Body): void {
    this.markDirty();
    if (body instanceof Agent && body.state.walk) this.markDirty(body.state.walk.arrives + body.state.pausedTicks);
    if (body instanceof Agent || body.shape.player) this.stage.notify(FIGURES);
  }

  removed(body: Body): void {
    this.added(body);
  }

  reshaped({ shape }: Entity, before: EntityShape): void {
    if (shape.player || before.player || shape.blocks || before.blocks) this.markDirty();
  }

  moved(_: Agent, ticks: number): void {
    this.markDirty(this.stage.state.tick + ticks);
  }

  turned(): void {
    this.markDirty();
  }

  /** The first pass after the present tick, if it could find anything new. */
  get nextDue(): number {
    const { tick } = this.stage.state;
    const pass = tick - (tick % this.period) + this.period;
    return this.mayHaveChanged(pass) ? pass : NEVER;
  }

  private mayHaveChanged(tick: number): boolean {
    const { stage } = this;
    return stage.state.noises.length > 0 || (this.isUsed && tick - this.period <= this.dirtyUntil);
  }

  run(everything: boolean): void {
    const { stage } = this;
    if (everything) this.markDirty();
    if (stage.state.tick % this.period !== 0 || !this.mayHaveChanged(stage.state.tick)) return;
    let figures: Figures | undefined;
    for (const agent of stage.roster.active) {
      const { sight, hearing } = (!agent.state.asleep && agent.archetype.definition.senses) || {};
      if (!sight && !hearing && agent.state.percepts.length === 0) continue;
      const here = stage.positionOf(agent);
      if (sight) figures ??= new Figures(stage);
      const seen = (sight && figures?.seenBy(agent, here, sight)) ?? [];
      const sensed = seen.map(({ body, at }) => perceptOf(agent, "sight", body.id, at, body));
      if (hearing) sensed.push(...hear(stage, agent, here, hearing.range));
      this.markDirty(remember(stage, agent, sensed));
      stage.work.steps += 1 + (sensed.length >> 2);
    }
    stage.state.noises.length = 0;
  }
}

function perceptOf(agent: Agent, sense: Percept["sense"], id: string | null, at: Position, body?: Body): Percept {
  const hostile = body?.faction !== undefined && agent.archetype.definition.hostile.includes(body.faction);
  return { id, sense, at, hostile, tags: body?.tags ?? [], lostAt: null };
}

/** Gives, for each source, its last noise that the agent can hear. */
function hear(stage: Stage, agent: Agent, here: Position, range: number): Iterable<Percept> {
  const heard = new Map<string | null, Percept>();
  for (const { at, loudness, source } of stage.state.noises) {
    if (source === agent.id || !isWithin(here, at, range * loudness)) continue;
    heard.set(source, perceptOf(agent, "hearing", source, at, source === null ? undefined : stage.bodies.get(source)));
  }
  return heard.values();
}
