import { IDENTITY, sorted, valueAt } from "../../core/curve.ts";
import { distance, samePoint } from "../../core/geometry.ts";
import type { Position } from "../../core/position.ts";
import { SpatialHash } from "../../core/spatial-hash.ts";
import { quote } from "../../core/suggest.ts";
import type { Agent } from "../../model/body.ts";
import type { Stage } from "../../model/stage.ts";
import type { Need, World } from "../../model/world.ts";
import { radiusOf } from "../../movement/occupancy.ts";
import { entityAt } from "../../scene/place-name.ts";
import { whyOf } from "../../scene/why.ts";
import { type Episode, type Symptoms, TOO_LONG } from "./symptoms.ts";

/** Agents that stand closer than this, in tiles, are drawn as one, whether or not they have a `radius`. */
const TOO_CLOSE = 0.25;
/** Two whose radii overlap by less than this only touch. */
const TOUCHING = 0.01;

type Standing = { id: string; at: Position; radius: number };

const standsIn = (a: Standing, b: Standing): boolean =>
  distance(a.at, b.at) < Math.max(TOO_CLOSE, a.radius + b.radius - TOUCHING);

/** One agent's episodes that were going on at the last sample. */
interface Ongoing {
  /** By the index of the need. `why` is asked once the episode has gone on too long. */
  readonly needs: ((Episode & { need: Need; why?: string }) | undefined)[];
  overlap?: Episode & { other: Standing };
}

/** Finds needs at their maximum and agents that stand in one another. Neither has an event, so both are sampled. */
export class Samples {
  readonly #ongoing = new Map<Agent, Ongoing>();

  constructor(private readonly symptoms: Symptoms) {}

  take(stage: Stage): void {
    const standing = new SpatialHash<Standing>(2);
    for (const agent of stage.roster.agents) {
      if (agent.state.pause) continue;
      const ongoing = this.#ongoing.get(agent) ?? { needs: [] };
      this.#ongoing.set(agent, ongoing);
      this.#checkNeeds(stage, agent, ongoing);
      this.#checkOverlap(stage, agent, ongoing, standing);
    }
    this.flush((agent) => agent.gone || agent.state.pause !== null);
  }

  /** Ends the episodes of some agents, or of all. */
  flush(isOver = (_: Agent) => true): void {
    for (const [agent, ongoing] of this.#ongoing) {
      if (!isOver(agent)) continue;
      for (const i of ongoing.needs.keys()) this.#endNeed(ongoing, i);
      this.#endOverlap(ongoing);
      this.#ongoing.delete(agent);
    }
  }

  #checkNeeds(stage: Stage, agent: Agent, ongoing: Ongoing): void {
    const { world, state, t } = stage;
    for (const [i, need] of agent.archetype.needs.entries()) {
      if (need.levelOf(agent, state.tick) < 1) {
        this.#endNeed(ongoing, i);
        continue;
      }
      if (!ongoing.needs[i] && !pressesAtMaximum(world, need)) continue;
      ongoing.needs[i] ??= { ...episodeOf(stage, agent), need };
      const episode = ongoing.needs[i];
      episode.seconds = t - episode.from;
      if (episode.seconds >= Math.min(TOO_LONG, world.clock.minutes(60))) episode.why ??= whyOf(stage, agent).summary;
    }
  }

  #endNeed({ needs }: Ongoing, index: number): void {
    const episode = needs[index];
    needs[index] = undefined;
    if (!episode?.why) return;
    const { path, name } = episode.need;
    const explain = () => ({ path, what: `had ${quote(name)} at its maximum`, advice: `meanwhile ${episode.why}` });
    this.symptoms.add({ ...episode, code: "NeedAtMaximum", key: path, explain });
  }

  #checkOverlap(stage: Stage, agent: Agent, ongoing: Ongoing, standing: SpatialHash<Standing>): void {
    if (agent.state.walk) {
      this.#endOverlap(ongoing);
      return;
    }
    const self = { id: agent.id, at: stage.positionOf(agent), radius: radiusOf(agent) };
    const other = standing
      .near(self.at, self.radius)
      .flat()
      .find((each) => standsIn(self, each));
    // Only the first of a heap is indexed, so a heap of n agents costs n and not n².
    if (!other) standing.add(self, self.at, Math.max(TOO_CLOSE, self.radius));
    if (ongoing.overlap && !(other && samePoint(ongoing.overlap.at, self.at))) this.#endOverlap(ongoing);
    if (!other) return;
    ongoing.overlap ??= { ...episodeOf(stage, agent), other };
    ongoing.overlap.seconds = stage.t - ongoing.overlap.from;
  }

  #endOverlap(ongoing: Ongoing): void {
    const episode = ongoing.overlap;
    ongoing.overlap = undefined;
    if (!episode || episode.seconds < TOO_LONG) return;
    const { id, at, radius } = episode.other;
    const tile = at.map((part) => (typeof part === "number" ? Math.floor(part) : part)).join();
    const explain = (stage: Stage) => ({
      path: stage.world.paths.get(entityAt(stage, at) ?? episode.agent) ?? "",
      what: `stood in ${quote(id)}`,
      advice:
        radius > 0
          ? "make more room there, or set its seats, marks or slots further apart"
          : "give their archetypes a `radius`, or each a place of its own",
    });
    this.symptoms.add({ ...episode, code: "Overlap", key: tile, explain });
  }
}

const episodeOf = (stage: Stage, agent: Agent): Episode => ({
  agent: agent.id,
  at: stage.positionOf(agent),
  from: stage.t,
  seconds: 0,
});

/** A `curve` may turn a need round, as for energy, so that its maximum is the best that it can be. */
const pressesAtMaximum = ({ definition }: World, { name }: Need) =>
  valueAt(sorted(definition.needs[name]?.curve ?? IDENTITY), 1) > 0;
