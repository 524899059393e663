import type { Json, Place, Point } from "../../../schemas/common.ts";
import { ticksToCover } from "../../core/clock.ts";
import { distance, NOISE, samePoint } from "../../core/geometry.ts";
import { asPlace } from "../../expression/convert.ts";
import type { Action } from "../../model/state.ts";
import type { Turn } from "../../model/turn.ts";
import { placeOnWalk } from "../../model/walk.ts";
import { choose } from "../choices.ts";
import type { NodeKind } from "../compile/language.ts";
import { action } from "./action.ts";
import { compileWithin } from "./perform.ts";
import { refuge } from "./refuge.ts";

/** `was` is where the other was when the walk was plotted. */
type Pursuit = { other: Place; range: number; was: Point };

const DEFAULT_FLIGHT = 10;

const isHere = (turn: Turn, { other }: Pursuit) => typeof other !== "string" || turn.find(other) !== undefined;

/** `gap` is how much further there is to go, for a distance between the two. */
function progress(turn: Turn, { detail, speed }: Action<Pursuit>, gap: (apart: number, there: Point) => number) {
  const there = turn.pointOf(detail.other);
  const apart = distance(placeOnWalk(turn.stage, turn.agent), there);
  const left = gap(apart, there);
  if (left <= NOISE) return "there";
  turn.wakeIn(ticksToCover(left, speed * turn.stage.world.clock.tick));
  if (samePoint(there, detail.was)) return "onCourse";
  // Plotting again for every step of the other's would flood the game with paths.
  turn.wakeIn(1);
  return distance(there, detail.was) > Math.max(0.5, apart / 5) ? "astray" : "onCourse";
}

const chase: NodeKind = {
  build(source, site) {
    const target = site.at("chase").destination(source.chase as Json);
    const within = compileWithin(source, site, 1);
    return action<Pursuit>("chase", source, site, {
      posture: "walking",
      prepare(turn, frame, node) {
        const other = choose(turn, frame, node, target);
        return { other, range: within(turn), was: turn.pointOf(other) };
      },
      stands: isHere,
      way: {
        goals(turn, pursuit) {
          pursuit.was = turn.pointOf(pursuit.other);
          return [pursuit.was];
        },
        // Aiming to stop short of one who has been moving would always fall just short.
        within: ({ range }, plotting) => (plotting === "first" ? range : 0),
        progress: (turn, state) =>
          progress(turn, state, (apart, there) => {
            const left = apart - state.detail.range;
            const { stage, agent } = turn;
            const isWalledOff = left <= NOISE && stage.terrain?.canSee(placeOnWalk(stage, agent), there) === false;
            return isWalledOff ? 2 * NOISE : left;
          }),
      },
      perform: () => "success",
    });
  },
};

const flee: NodeKind = {
  build(source, site) {
    const threat = site.at("flee").expr(source.flee as Json, asPlace);
    const until = site.at("until").amount(source.until ?? DEFAULT_FLIGHT);
    return action<Pursuit>("flee", source, site, {
      posture: "walking",
      prepare(turn) {
        const other = threat.evaluate(turn);
        return { other, range: until.evaluate(turn), was: turn.pointOf(other) };
      },
      way: {
        goals(turn, pursuit, plotting) {
          pursuit.was = turn.pointOf(pursuit.other);
          const further = plotting === "again" ? refuge(turn, pursuit.was, pursuit.range + 1) : [];
          return further.length > 0 ? further : refuge(turn, pursuit.was, pursuit.range);
        },
        // There is no more need to flee what has gone.
        progress: (turn, state) =>
          isHere(turn, state.detail) ? progress(turn, state, (apart) => state.detail.range - apart - 1e-6) : "there",
      },
      perform: () => "success",
    });
  },
};

export const PURSUIT_NODES = { chase, flee };
