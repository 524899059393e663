import type { Point } from "../../schemas/common.ts";
import type { WalkAnchor } from "../../schemas/views.ts";
import { confine, LONGEST_STEP, NO_ROOM } from "./bounds.ts";
import { type Member, separate } from "./crowd.ts";
import { type DrawnPosition, drawnPosition, progressOf } from "./drawn-position.ts";
import { distance } from "./geometry.ts";
import { asPoint, type MapName } from "./position.ts";
import type { Walls } from "./walls.ts";

/** The room that a player takes up. */
export const PLAYER_RADIUS = 0.3;

/** An agent or a player that takes up room. */
export interface Figure {
  id: string;
  map?: string;
  at: Point;
  radius: number;
  walk?: WalkAnchor | null;
}

/** Seconds in which a walker who has passed someone is most of the way back on its path. */
const RETURN_TIME = 0.35;
/** Tiles a second at which a figure may step aside, if it walks no faster than that. */
const SIDESTEP_SPEED = 1.4;
/** Tiles. A figure that is further than this from where it could have walked to was put there. */
const JUMP = 1;

/** Where a figure was drawn: at `at` plus `offset`. */
interface Drawn extends Member {
  readonly id: string;
  offset: Point;
  /** Its offset at the moment before, unless it has only now been put here, and how far from that it may step. */
  before: Point | undefined;
  stride: number;
}

/** The figures of one map, and where each was last drawn. */
interface Crowd {
  figures: Figure[];
  drawn: Map<string, Drawn>;
  tick: number;
  isStale: boolean;
}

/**
 * Steps walkers round one another, in the drawing only. Each moment starts from the offsets of the one before, which keeps
 * a walker to the side that it chose, and smooths over what no path foretells, such as a walk that is cancelled.
 */
export class Passing {
  #crowds = new Map<MapName, Crowd>();
  #tick = 0;
  #tickSeconds = 0;

  /** While `wallsOf` gives undefined, nobody on that map leaves their path. */
  constructor(private readonly wallsOf: (map: MapName) => Walls | undefined) {}

  /** Moves on to another moment. `tick` may have a fraction. A map is worked out only when it is first asked about. */
  update(figures: Iterable<Figure>, tick: number, tickSeconds: number): void {
    const before = this.#crowds;
    this.#crowds = new Map();
    this.#tick = tick;
    this.#tickSeconds = tickSeconds;
    for (const figure of figures) {
      let crowd = this.#crowds.get(figure.map);
      if (!crowd) {
        crowd = { drawn: new Map(), tick, ...before.get(figure.map), figures: [], isStale: true };
        this.#crowds.set(figure.map, crowd);
      }
      crowd.figures.push(figure);
    }
  }

  /** Moves a position on a figure's path to where the figure is drawn. */
  stepAside(id: string, position: DrawnPosition): DrawnPosition {
    const { x, y, z, map } = position;
    const crowd = this.#crowds.get(map);
    if (crowd?.isStale) this.#arrange(crowd, map);
    const drawn = crowd?.drawn.get(id);
    if (!drawn || (drawn.offset[0] === 0 && drawn.offset[1] === 0)) return position;
    const offset: Point = [drawn.offset[0], drawn.offset[1]];
    const known = drawn.at[0] === x && drawn.at[1] === y ? drawn.bounds : undefined;
    confine(offset, known ?? this.wallsOf(map)?.boundsAt(asPoint(x, y, z)) ?? NO_ROOM, LONGEST_STEP);
    return drawnPosition(asPoint(x + offset[0], y + offset[1], z), position.facing, position.moving, map);
  }

  #arrange(crowd: Crowd, map: MapName): void {
    const seconds = Math.abs(this.#tick - crowd.tick) * this.#tickSeconds;
    const kept = Math.max(0, 1 - seconds / RETURN_TIME);
    const members = crowd.figures.map((figure) => {
      const member = this.#memberOf(figure);
      const last = crowd.drawn.get(figure.id);
      member.stride = Math.max(SIDESTEP_SPEED, figure.walk?.speed ?? 0) * seconds;
      if (!last || distance(last.at, member.at) > JUMP + member.stride) return member;
      member.before = last.offset;
      if (figure.walk) member.offset = [last.offset[0] * kept, last.offset[1] * kept];
      return member;
    });
    separate(members, this.wallsOf(map));
    for (const member of members) {
      if (member.before) member.offset = towards(member.before, member.offset, member.stride);
      crowd.drawn.set(member.id, member);
    }
    if (crowd.drawn.size > members.length) crowd.drawn = new Map(members.map((member) => [member.id, member]));
    crowd.tick = this.#tick;
    crowd.isStale = false;
  }

  #memberOf({ id, at: stands, radius, walk }: Figure): Drawn {
    const tickSeconds = this.#tickSeconds;
    const tick = Math.max(this.#tick, walk?.departed ?? 0);
    const { at, next } = walk ? progressOf(walk, tick, tickSeconds) : { at: stands, next: 0 };
    const isWalking = walk && tick < walk.arrives;
    const ahead = isWalking ? (walk.path[next] as Point) : at;
    const scale = (walk?.speed ?? 0) / (distance(at, ahead) || 1);
    return {
      id,
      at,
      radius,
      velocity: [(ahead[0] - at[0]) * scale, (ahead[1] - at[1]) * scale],
      walked: isWalking ? (tick - walk.departed) * tickSeconds : Infinity,
      left: isWalking ? (walk.arrives - tick) * tickSeconds : Infinity,
      offset: [0, 0],
      bounds: undefined,
      before: undefined,
      stride: 0,
    };
  }
}

function towards(from: Point, to: Point, most: number): Point {
  const part = most / distance(from, to);
  return part < 1 ? [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part] : to;
}
