import { isWithin } from "../core/geometry.ts";
import { LIMITS } from "../core/limits.ts";
import { SpatialHash } from "../core/spatial-hash.ts";
import { Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { navigationAt } from "../movement/doors.ts";
import type { Cone } from "./cone.ts";
import type { Figure } from "./figure.ts";
import type { Cell } from "./figure-grid.ts";

/** In a crowd, the cells that are searched are this many times narrower than the range. */
const FINER = 8;
/** The most figures whose distance one agent tests, in range or not. */
const MOST_TESTED = 9 * LIMITS.figures;

/** The side of the grid for a sight. Similar ranges share one. */
export const cellSideFor = (range: number): number =>
  range <= 16 ? Math.max(1, Math.ceil(range)) : 2 ** (32 - Math.clz32(Math.ceil(range) - 1));

const isInSight = (eye: Figure, cone: Cone, other: Figure): boolean =>
  cone.contains(other.x - eye.x, other.y - eye.y) && (eye.at.length === 2 || isWithin(eye.at, other.at, cone.range));

/** Who sees whom in one pass of the senses. What an agent sees depends on its own range alone. */
export class Sight {
  private crowd: Crowd | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly figures: ReadonlyMap<unknown, Figure>,
  ) {}

  /** Those whom an agent in a cell sees, in the order in which they were made. */
  seenBy(eye: Figure, cone: Cone, { around }: Cell): Figure[] {
    const navigation = navigationAt(this.stage, eye.at);
    const seen: Figure[] = [];
    let tested = 0;
    for (const { figures } of around) {
      if (figures.length > LIMITS.figures) return this.seenInCrowd(eye, cone);
      tested += figures.length;
    }
    this.stage.work.sightTests += tested;
    for (const { figures } of around) {
      for (const other of figures) {
        if (isInSight(eye, cone, other) && other !== eye && navigation.canSee(eye.at, other.at)) insert(seen, other);
      }
    }
    return seen;
  }

  private seenInCrowd(eye: Figure, cone: Cone): Figure[] {
    const navigation = navigationAt(this.stage, eye.at);
    this.crowd ??= new Crowd(this.stage, this.figures.values());
    const near = this.crowd.nearestIn(eye, cone);
    this.stage.work.sightTests += near.length;
    return near.filter((other) => other !== eye && navigation.canSee(eye.at, other.at)).sort(bySerial);
  }
}

const bySerial = (a: Figure, b: Figure) => a.serial - b.serial;

/** Insertion sort, which is the quickest for the few that an agent usually sees. */
function insert(sorted: Figure[], figure: Figure): void {
  let at = sorted.length;
  for (; at > 0 && (sorted[at - 1] as Figure).serial > figure.serial; at--) sorted[at] = sorted[at - 1] as Figure;
  sorted[at] = figure;
}

/** A finer index, which bounds the work of an agent that has more figures near it than it can see. */
class Crowd {
  private readonly players: Figure[];
  private readonly all: Figure[];
  private readonly bySide = new Map<number, SpatialHash<Figure>>();

  constructor(
    private readonly stage: Stage,
    figures: Iterable<Figure>,
  ) {
    const inOrder = [...figures].sort(bySerial);
    this.players = inOrder.filter(({ body }) => body instanceof Entity);
    this.all = [...this.players, ...inOrder.filter(({ body }) => !(body instanceof Entity))];
  }

  /** The players in the cone, and then the agents in it from the nearest outwards, up to the limit. */
  nearestIn(eye: Figure, cone: Cone): Figure[] {
    const found = new Set<Figure>();
    let tested = 0;
    for (const figures of [this.players, this.hash(cellSideFor(cone.range) / FINER).outwardsFrom(eye.at, cone.range)]) {
      const limit = tested + MOST_TESTED;
      for (const figure of figures) {
        if (found.size >= LIMITS.figures || ++tested > limit) break;
        if (isInSight(eye, cone, figure)) found.add(figure);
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
