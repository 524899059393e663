import type { Senses } from "../../schemas/agent.ts";
import type { Point } from "../../schemas/common.ts";
import { Cells } from "../core/cells.ts";
import { NEVER } from "../core/clock.ts";
import { heading, isWithin, NOISE } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import { type Agent, type Body, bySerial } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { Percept } from "../model/state.ts";
import { facingOf, refreshDoors } from "../model/walk.ts";
import { remember } from "./memory.ts";

const PERIOD = 0.2;

/** `x` and `y` are copied out, since each figure is looked at by all of its neighbours. */
type Figure = { body: Body; at: Point; x: number; y: number; serial: number };

/** The part of a tick in which agents look and listen. */
export class Perception {
  private readonly period: number;
  private readonly isUsed: boolean;
  private readonly longestSight: number;

  constructor(private readonly stage: Stage) {
    const senses = [...stage.world.archetypes.values()].flatMap(({ definition }) => definition.senses ?? []);
    this.period = stage.world.clock.periodOf(PERIOD);
    this.isUsed = senses.length > 0;
    this.longestSight = senses.reduce((longest, { sight }) => Math.max(longest, sight?.range ?? 0), 0);
  }

  /** The first pass after the present tick, if it could find anything new. */
  get nextDue(): number {
    const { tick } = this.stage.state;
    const pass = tick - (tick % this.period) + this.period;
    return this.mayFindNews(pass) ? pass : NEVER;
  }

  private mayFindNews(tick: number): boolean {
    const { stage } = this;
    return stage.state.noises.length > 0 || (this.isUsed && tick - this.period <= stage.stillAfter);
  }

  run(): void {
    const { stage } = this;
    if (stage.state.tick % this.period !== 0 || !this.mayFindNews(stage.state.tick)) return;
    refreshDoors(stage);
    const figures = this.figures();
    for (const agent of stage.roster.agents) {
      const { sight, hearing } = agent.archetype.definition.senses ?? {};
      if (!sight && !hearing && agent.state.percepts.length === 0) continue;
      const here = stage.positionOf(agent);
      const sensed = sight ? see(stage, agent, here, sight, figures) : [];
      if (hearing) sensed.push(...hear(stage, agent, here, hearing.range));
      remember(stage, agent, sensed);
      stage.steps += 1 + (sensed.length >> 2);
    }
    if (stage.state.noises.length > 0) stage.state.noises = [];
  }

  private figures(): Cells<Figure> {
    const { stage } = this;
    const figures = new Cells<Figure>(Math.max(1, this.longestSight));
    for (const body of this.longestSight > 0 ? [...[...stage.players].sort(bySerial), ...stage.roster.agents] : []) {
      const at = stage.positionOf(body);
      if (body.enabled) figures.add({ body, at, x: at[0], y: at[1], serial: body.state.serial }, at);
    }
    return figures;
  }
}

function perceptOf(agent: Agent, sense: Percept["sense"], id: string | null, at: Point, body?: Body): Percept {
  const hostile = body?.faction !== undefined && agent.archetype.definition.hostile.includes(body.faction);
  return { id, sense, at, hostile, tags: body?.tags ?? [], lostAt: null };
}

function see(
  stage: Stage,
  agent: Agent,
  here: Point,
  sight: NonNullable<Senses["sight"]>,
  figures: Cells<Figure>,
): Percept[] {
  const [aheadX, aheadY] = heading(facingOf(stage, agent));
  const [narrowest] = heading(sight.angle / 2);
  const [x, y] = here;
  const reach = sight.range + NOISE;
  const seen: Figure[] = [];
  stage.steps += figures.forEachNear(here, sight.range, LIMITS.figures, (figure) => {
    const dx = figure.x - x;
    const dy = figure.y - y;
    const away = Math.sqrt(dx * dx + dy * dy);
    if (away > reach || dx * aheadX + dy * aheadY < (narrowest - 1e-8) * away || figure.body === agent) return;
    if (stage.terrain?.canSee(here, figure.at) !== false) seen.push(figure);
  });
  seen.sort((a, b) => a.serial - b.serial);
  return seen.map(({ body, at }) => perceptOf(agent, "sight", body.id, at, body));
}

/** Of each source's noises, the last that is loud enough. */
function hear(stage: Stage, agent: Agent, here: Point, range: number): Iterable<Percept> {
  const heard = new Map<string | null, Percept>();
  for (const { at, loudness, source } of stage.state.noises) {
    if (source === agent.id || !isWithin(here, at, range * loudness)) continue;
    heard.set(source, perceptOf(agent, "hearing", source, at, source === null ? undefined : stage.bodies.get(source)));
  }
  return heard.values();
}
