import type { Json, Outcome, Point } from "../../../schemas/common.ts";
import type { NodeObject, Posture } from "../../../schemas/node.ts";
import { NEVER } from "../../core/clock.ts";
import { samePoint } from "../../core/geometry.ts";
import { asPositive } from "../../expression/convert.ts";
import type { Expr, Logic, Node, Status } from "../../model/node.ts";
import type { Action, AgentState, Frame } from "../../model/state.ts";
import type { Turn } from "../../model/turn.ts";
import { halt } from "../../model/walk.ts";
import type { Site } from "../compile/site.ts";
import { NO_CHILDREN } from "../nodes/instant.ts";
import { compileLook } from "./look.ts";
import { keepOnCourse, setOut, type Way } from "./way.ts";

const DEFAULT_GRACE = 5;

/** What one kind of action does. Any of it but `release` may throw a `Mistake`, which fails the action. */
export interface Deed<Detail> {
  /** Once it is at its place. */
  readonly posture: Posture;
  /** Works out its expressions and takes what it needs. Null fails it before it starts. */
  prepare(turn: Turn, frame: Frame, node: Node, action: Action): Detail | null;
  /** How it gets to its place, if it has one. */
  readonly way?: Way<Detail>;
  /** False fails it: what it was for has gone. */
  stands?(turn: Turn, detail: Detail): boolean;
  /** Called once, when it is at its place. */
  begin?(turn: Turn, action: Action<Detail>): void;
  perform(turn: Turn, action: Action<Detail>): Status;
  /** Ticks that it needs in order to stop, even without `graceful`. */
  holdsFor?(action: Action<Detail>): number | null;
  /** Lets go of what `prepare` took. */
  release?(turn: Turn, action: Action<Detail>, outcome: Outcome, node: Node): void;
}

export interface ActionLogic extends Logic<Action> {
  /** Its posture once it is at its place. */
  readonly posture: Posture;
  readonly play: Expr<string> | null;
}

/** Succeeds once `action.until` has come. */
export const untilDone = (turn: Turn, action: Action): Status => (turn.reached(action.until) ? "success" : "running");

function cannot({ state }: Turn, { path }: Node, cause: string): null {
  state.lastFailure = { at: path, cause };
  return null;
}

function noteMarkReached({ at, interrupt }: AgentState): void {
  if (interrupt?.mark && samePoint(at, interrupt.target as Point)) interrupt.mark.reached = true;
}

/** What all actions share: a name, events, a walk, a look, and being told to stop. */
export function action<Detail>(kind: string, source: NodeObject, site: Site, deed: Deed<Detail>): ActionLogic {
  const play = source.play === undefined ? null : site.at("play").name(source.play);
  const speed = source.speed === undefined ? null : site.at("speed").expr(source.speed, asPositive);
  const look = source.look === undefined ? null : compileLook(source.look, site.at("look"));
  const graceful = source.graceful ?? false;
  const grace =
    graceful === false ? null : site.at("graceful").ticks(graceful === true ? DEFAULT_GRACE : (graceful as Json));
  const { way } = deed;

  function prepare(turn: Turn, node: Node, frame: Frame): Action<Detail> | null {
    const state: Action<Detail> = {
      name: kind,
      play: play ? play.evaluate(turn) : null,
      posture: source.posture ?? (way ? (way.posture ?? "walking") : deed.posture),
      since: turn.tick,
      walking: way !== undefined,
      speed: speed ? speed.evaluate(turn) : turn.agent.archetype.definition.speed,
      until: NEVER,
      grace: grace ? grace.evaluate(turn) : null,
      stopAt: null,
      detail: null as Detail,
    };
    // An agent walks one way at a time.
    if (way && turn.state.walk) return cannot(turn, node, "it is already walking");
    const detail = deed.prepare(turn, frame, node, state);
    if (detail === null) return cannot(turn, node, `there was nothing free for \`${kind}\``);
    state.detail = detail;
    state.name = node.name ?? state.play ?? state.name;
    if (!way || setOut(turn, state, way, "first")) return state;
    deed.release?.(turn, state, "failure", node);
    return cannot(turn, node, "there was no way to its place");
  }

  function advance(turn: Turn, state: Action<Detail>, isNew: boolean): Status {
    if (deed.stands && !deed.stands(turn, state.detail)) return "failure";
    if (way && state.walking) {
      const status = keepOnCourse(turn, state, way);
      if (status !== "success") return status;
      halt(turn.stage, turn.agent);
      noteMarkReached(turn.state);
      state.walking = false;
      state.posture = source.posture ?? deed.posture;
      turn.emit({ type: "action.arrived", name: state.name, play: state.play });
    } else if (!isNew) return deed.perform(turn, state);
    deed.begin?.(turn, state);
    look?.(turn);
    return deed.perform(turn, state);
  }

  const logic: Logic<Action<Detail>> = {
    children: NO_CHILDREN,
    lasts: true,
    action: true,
    start(turn, node, frame) {
      let state: Action<Detail> | null;
      try {
        state = prepare(turn, node, frame);
      } catch (error) {
        return turn.blame(node.path, error);
      }
      if (!state) return null;
      turn.state.actions++;
      turn.state.lastFailure = null;
      turn.fresh = state;
      const { name, play } = state;
      const walk = way && turn.state.walk;
      // Starts and ends are most of all events, so they are written out whole and not copied through `emit`.
      const { events, t } = turn.stage;
      if (walk) turn.emit({ type: "action.started", name, play, path: walk.path, speed: walk.speed });
      else events.add({ seq: events.seq + 1, t, agent: turn.state.id, type: "action.started", name, play }, 0);
      return state;
    },
    run(turn, { state }, node) {
      if (!turn.stopping) state.stopAt = null;
      const isNew = turn.fresh === state;
      turn.fresh = null;
      try {
        const status = advance(turn, state, isNew);
        if (turn.state.faults.length > 0) turn.mended(node.path);
        return status;
      } catch (error) {
        return turn.blame(node.path, error) ?? "failure";
      }
    },
    holds(turn, state, ran) {
      const ticks = Math.max(state.grace ?? 0, deed.holdsFor?.(state) ?? 0);
      if (ticks === 0) return false;
      if (state.stopAt === null) {
        state.stopAt = turn.now + ticks;
        turn.emit({ type: "action.stopping", name: state.name, play: state.play });
      }
      // Its last tick is still its own, to end by itself in.
      return ran ? !turn.reached(state.stopAt) : turn.now <= state.stopAt;
    },
    end(turn, state, outcome, node) {
      if (state.walking) halt(turn.stage, turn.agent);
      deed.release?.(turn, state, outcome, node);
      turn.state.actions--;
      const { events, t } = turn.stage;
      events.add({ seq: events.seq + 1, t, agent: turn.state.id, type: "action.ended", name: state.name, outcome }, 0);
    },
  };
  return { ...(logic as Logic<Action>), posture: source.posture ?? deed.posture, play };
}
