import type { Vec3 } from "./box-tree.ts";
import type { Leg } from "./leg.ts";
import { groundDistance, type NavLocation, nearestOnEdge, side } from "./polygon.ts";
import type { Link } from "./surface.ts";

/** The shortest way through a corridor, by the funnel algorithm. */
export function pullTaut(from: NavLocation, to: NavLocation, links: readonly Link[]): Leg[] {
  const legs: Leg[] = [];
  let [apex, first] = [from, 0];
  for (let turn = nextTurn(apex.at, to.at, links, first); turn; turn = nextTurn(apex.at, to.at, links, first)) {
    const corner = { polygon: (links[turn.index] as Link).to, at: turn.at };
    legs.push({ from: apex, to: corner, links: links.slice(first, turn.index + 1) });
    [apex, first] = [corner, turn.index + 1];
  }
  legs.push({ from: apex, to, links: links.slice(first) });
  return legs;
}

/** One end of the link at `index`. */
type Turn = { at: Vec3; index: number };

const isOn = (at: Vec3, { left, right }: Link) => groundDistance(at, nearestOnEdge(left, right, at)) < 1e-6;

/** The first corner that hides the rest of the corridor from `apex`; undefined if `goal` is in view. */
function nextTurn(apex: Vec3, goal: Vec3, links: readonly Link[], first: number): Turn | undefined {
  let index = first;
  while (index < links.length && isOn(apex, links[index] as Link)) index++;
  const mouth = links[index];
  if (!mouth) return undefined;
  let left: Turn = { at: mouth.left, index };
  let right: Turn = { at: mouth.right, index };
  while (++index <= links.length) {
    const nextLeft = links[index]?.left ?? goal;
    const nextRight = links[index]?.right ?? goal;
    const isPastLeft = side(apex, left.at, nextRight) > 0;
    const isPastRight = side(apex, right.at, nextLeft) < 0;
    const narrowsRight = side(apex, right.at, nextRight) >= 0;
    const narrowsLeft = side(apex, left.at, nextLeft) <= 0;
    if (narrowsRight && isPastLeft) return left;
    if (narrowsLeft && isPastRight) return right;
    if (narrowsRight) right = { at: nextRight, index };
    if (narrowsLeft) left = { at: nextLeft, index };
  }
  return undefined;
}
