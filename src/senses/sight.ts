import type { Senses } from "../../schemas/agent.ts";
import { heading, isWithin, NOISE } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import type { Position } from "../core/position.ts";
import { SpatialHash } from "../core/spatial-hash.ts";
import type { Body } from "../model/body.ts";
import { type Agent, bySerial, Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { navigationAt } from "../movement/doors.ts";
import { facingOf } from "../movement/walk.ts";

type Sight = NonNullable<Senses["sight"]>;

/** An agent or player that can be seen. `x` and `y` are copied out, since all of its neighbours read them. */
export type Figure = { body: Body; at: Position; x: number; y: number; serial: number };

/** In a crowd, the cells that are searched are this many times narrower than the range. */
const FINER = 8;
/** The most figures whose distance one agent tests, in range or not. */
const MOST_TESTED = 9 * LIMITS.figures;

/** Everyone who can be seen in one pass of the senses. What an agent sees of them depends on its own range alone. */
export class Figures {
  private readonly all: Figure[] = [];
  private readonly players: Figure[];
  private readonly bySide = new Map<number, SpatialHash<Figure>>();

  constructor(private readonly stage: Stage) {
    for (const body of [...[...stage.players].sort(bySerial), ...stage.roster.agents]) {
      const at = stage.positionOf(body);
      if (body.enabled) this.all.push({ body, at, x: at[0], y: at[1], serial: body.state.serial });
    }
    this.players = this.all.filter(({ body }) => body instanceof Entity);
  }

  /** Those whom an agent sees, in the order in which they were made. */
  seenBy(agent: Agent, here: Position, sight: Sight): Figure[] {
    const { stage } = this;
    const navigation = navigationAt(stage, here);
    const isInCone = coneOf(here, facingOf(stage, agent), sight);
    const side = cellSideFor(sight.range);
    const cells = this.hash(side).near(here, sight.range);
    const isCrowded = cells.some((cell) => cell.length > LIMITS.figures);
    const seen: Figure[] = [];
    for (const cell of isCrowded ? [this.nearestInCrowd(here, sight.range, isInCone)] : cells) {
      stage.work.steps += cell.length;
      for (const figure of cell) {
        if (isInCone(figure) && figure.body !== agent && navigation.canSee(here, figure.at)) seen.push(figure);
      }
    }
    return seen.sort((a, b) => a.serial - b.serial);
  }

  /** The players in the cone, and then the agents in it from the nearest outwards, up to the limit. */
  private nearestInCrowd(here: Position, range: number, isInCone: (figure: Figure) => boolean): Figure[] {
    const found = new Set<Figure>();
    let tested = 0;
    for (const figures of [this.players, this.hash(cellSideFor(range) / FINER).outwardsFrom(here, range)]) {
      const limit = tested + MOST_TESTED;
      for (const figure of figures) {
        if (found.size >= LIMITS.figures || ++tested > limit) break;
        if (isInCone(figure)) found.add(figure);
      }
    }
    this.stage.work.steps += tested;
    return [...found];
  }

  private hash(side: number): SpatialHash<Figure> {
    let hash = this.bySide.get(side);
    if (!hash) {
      hash = new SpatialHash(side);
      for (const figure of this.all) hash.add(figure, figure.at);
      this.bySide.set(side, hash);
    }
    return hash;
  }
}

/** Similar ranges share one index. */
const cellSideFor = (range: number): number =>
  range <= 16 ? Math.max(1, Math.ceil(range)) : 2 ** (32 - Math.clz32(Math.ceil(range) - 1));

/** Gives a test of whether a place is within the range and angle of a sight. */
export function coneOf(
  here: Position,
  facing: number,
  sight: Sight,
): (place: Pick<Figure, "at" | "x" | "y">) => boolean {
  const [aheadX, aheadY] = heading(facing);
  const [narrowest] = heading(sight.angle / 2);
  const [x, y] = here;
  const reach = sight.range + NOISE;
  return (place) => {
    const dx = place.x - x;
    const dy = place.y - y;
    const away = Math.sqrt(dx * dx + dy * dy);
    if (away > reach || dx * aheadX + dy * aheadY < (narrowest - 1e-8) * away) return false;
    return here.length === 2 || isWithin(here, place.at, sight.range);
  };
}
