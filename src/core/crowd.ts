import type { Point } from "../../schemas/common.ts";
import { type Bound, confine, LONGEST_STEP, NO_ROOM } from "./bounds.ts";
import { onSameStorey } from "./geometry.ts";
import { SpatialHash } from "./spatial-hash.ts";
import type { Walls } from "./walls.ts";

/** Someone who takes up room, at one moment. */
export interface Member {
  /** Where the server has it. */
  readonly at: Point;
  readonly radius: number;
  /** Tiles a second. */
  readonly velocity: Point;
  /** Seconds since its walk began, and until it ends. Both are infinite for one who stands, and so does not give way. */
  readonly walked: number;
  readonly left: number;
  /** From `at` to where it would like to be drawn. */
  readonly offset: Point;
  bounds?: readonly Bound[];
}

/** Seconds before two would meet, and after they have, in which they keep to either side. */
const LOOK_AHEAD = 0.45;
/** Tiles. The most that `LOOK_AHEAD` comes to, for runners. */
const FURTHEST_AHEAD = 1.6;
/** Tiles a second. Two whose velocities differ by less are walking together, and not passing. */
const TOGETHER = 0.35;
/** Tiles. Two who would miss each other by less than this meet head on, and both keep to the right. */
const HEAD_ON = 0.02;
/** Tiles a second at which an offset shrinks towards the end of a walk, which is exact. */
const ARRIVING = 1.2;
/** About as many as can stand within reach of a walker. It bounds the work when thousands set off from one spot. */
const MOST_NEIGHBOURS = 64;
const ROUNDS = 2;

const squared = (n: number) => n * n;
const isWalking = ({ left }: Member) => left < Infinity;
const aheadOf = (speed: number) => Math.min(FURTHEST_AHEAD, speed * LOOK_AHEAD);

/** Changes the offsets of the walkers on one map until they are clear of everyone, as far as the walls allow. */
export function separate(members: readonly Member[], walls: Walls | undefined): void {
  const shove = (member: Member, x: number, y: number): number => {
    const { offset } = member;
    const x0 = offset[0];
    const y0 = offset[1];
    offset[0] += x;
    offset[1] += y;
    member.bounds ??= walls?.boundsAt(member.at) ?? NO_ROOM;
    confine(offset, member.bounds, Math.min(LONGEST_STEP, member.left * ARRIVING));
    return (offset[0] - x0) * x + (offset[1] - y0) * y;
  };
  const pairs = pairsOf(members);
  for (let round = 0; round < ROUNDS; round++) for (const { a, b } of pairs) passBy(a, b, shove, walls);
  // In a throng nobody can prepare for everyone, so those who touch now come last, and count most.
  for (let round = 0; round < ROUNDS; round++) for (const { a, b } of pairs) keepApart(a, b, shove);
}

/** Moves a member by a vector as far as it may go, and gives the dot product of that vector and the move made. */
type Shove = (member: Member, x: number, y: number) => number;

/** Two who are near enough to matter. `a` is walking. */
type Pair = { a: Member; b: Member };

function pairsOf(members: readonly Member[]): Pair[] {
  const reach = FURTHEST_AHEAD + 3 * members.reduce((most, { radius }) => Math.max(most, radius), 0);
  const earlier = new SpatialHash<Member>(2 * reach);
  const pairs: Pair[] = [];
  for (const member of members) if (!isWalking(member)) earlier.add(member, member.at);
  for (const member of members.filter(isWalking)) {
    const { at } = member;
    let found = 0;
    for (const cell of earlier.near(at, reach)) {
      for (let i = cell.length - 1; i >= 0 && found < MOST_NEIGHBOURS; i--) {
        const other = cell[i] as Member;
        if (squared(other.at[0] - at[0]) + squared(other.at[1] - at[1]) > reach * reach || !onSameStorey(at, other.at))
          continue;
        pairs.push({ a: member, b: other });
        found++;
      }
    }
    earlier.add(member, at);
  }
  return pairs;
}

/** Moves `a` along a unit vector and `b` against it, by `length` between them. One does what the other cannot. */
function part(a: Member, b: Member, x: number, y: number, length: number, shove: Shove): void {
  const half = length / 2;
  const rest = isWalking(b) ? length - shove(b, -x * half, -y * half) / half : length;
  shove(a, x * rest, y * rest);
}

/** Moves two who are about to pass, or have just passed, to either side of the line on which they close. */
function passBy(a: Member, b: Member, shove: Shove, walls: Walls | undefined): void {
  const vx = a.velocity[0] - b.velocity[0];
  const vy = a.velocity[1] - b.velocity[1];
  const speed = Math.sqrt(vx * vx + vy * vy);
  if (speed < TOGETHER) return;
  const dx = a.at[0] + a.offset[0] - b.at[0] - b.offset[0];
  const dy = a.at[1] + a.offset[1] - b.at[1] - b.offset[1];
  const rightX = -vy / speed;
  const rightY = vx / speed;
  const past = (dx * vx + dy * vy) / speed;
  const miss = dx * rightX + dy * rightY;
  // Someone who stops short of another, as in a line, has nobody to go round.
  if (-past / speed > Math.min(a.left, b.left) || past / speed > Math.min(a.walked, b.walked)) return;
  const room = a.radius + b.radius;
  const wanted = room * (1 - squared(past / (1.5 * room + aheadOf(speed))));
  if (Math.abs(miss) >= wanted) return;
  let side = miss < -HEAD_ON ? -1 : 1;
  if (!isWalking(b)) {
    b.bounds ??= walls?.boundsAt(b.at) ?? NO_ROOM;
    const roomTo = (sign: number) => roomTowards(b, sign * rightX, sign * rightY, room);
    if (roomTo(-side) > roomTo(side) + room / 4) side = -side;
  }
  part(a, b, side * rightX, side * rightY, wanted - side * miss, shove);
}

/** How far the walls allow a step from a member in one direction, up to `most`. */
function roomTowards({ bounds = [] }: Member, x: number, y: number, most: number): number {
  return bounds.reduce((least, bound) => {
    const towards = bound.x * x + bound.y * y;
    return towards > 0 ? Math.min(least, bound.room / towards) : least;
  }, most);
}

function keepApart(a: Member, b: Member, shove: Shove): void {
  let dx = a.at[0] + a.offset[0] - b.at[0] - b.offset[0];
  let dy = a.at[1] + a.offset[1] - b.at[1] - b.offset[1];
  const gap = Math.sqrt(dx * dx + dy * dy);
  const overlap = a.radius + b.radius - gap;
  if (overlap <= 0) return;
  // Two on one line would only push each other along it, so they are also nudged abreast.
  const vx = a.velocity[0];
  const vy = a.velocity[1];
  const nudge = (dy * vx < dx * vy - 1e-9 ? -1 : 1) * HEAD_ON;
  dx += -vy * nudge || (gap === 0 ? HEAD_ON : 0);
  dy += vx * nudge;
  const length = Math.sqrt(dx * dx + dy * dy);
  part(a, b, dx / length, dy / length, overlap, shove);
}
