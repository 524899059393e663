import type { Json } from "../../schemas/common.ts";
import type { ScheduleEntry } from "../../schemas/days.ts";
import { equal } from "../core/value.ts";
import type { Frame } from "../model/frame.ts";
import type { Logic, Node } from "../model/node.ts";
import { setElectionCalled } from "../model/signals.ts";
import type { TickContext } from "../model/tick-context.ts";
import { forgetChoices } from "../tree/choices.ts";
import { buildNode, nodeOf } from "../tree/compile/build.ts";
import type { Site } from "../tree/compile/site.ts";
import { frameAt } from "../tree/frames.ts";
import { stop, tick } from "../tree/interpreter.ts";
import { entryOf, scheduleState } from "./state.ts";

/** Seconds for which the agent idles before it tries again what has failed, or has taken no time. */
const RETRY = 5;
/** Seconds that outlast any scene. */
const FOR_EVER = 1e12;

/** Indexes among the step's children. */
const [WALK, ACTIVITY, PAUSE] = [0, 1, 2];

interface Progress {
  child: number;
  hasArrived: boolean;
  /** The agent's `relocations` when the step last ran. */
  relocations: number;
  /** Where the entry's place was then. */
  place: Json;
}

/** Gives where an entry's place is now, or null if that is not followed. */
type Locator = (ctx: TickContext) => Json;

/** Follows an `at` that is an id, or a key that holds a place. Agents and players move all the time, and are left out. */
function locatorOf(at: Activity["at"], site: Site): Locator {
  const { keys, ids } = site.compiler.declared;
  if (typeof at !== "string" || !(keys.has(at) || ids.has(at))) return () => null;
  const slot = keys.get(at);
  return (ctx) => {
    const place = slot === undefined ? at : ctx.key(slot);
    if (typeof place !== "string") return place;
    const entity = ctx.stage.entities.get(place);
    if (!entity || entity.shape.player) return null;
    ctx.watch(place);
    return entity.at;
  };
}

function setAsleep(ctx: TickContext, asleep: boolean): void {
  if (ctx.state.asleep === asleep) return;
  scheduleState(ctx).asleep = asleep;
  ctx.stage.turned(ctx.agent);
}

/** Calls an election for a need that outweighs the entry, so that nobody starves through a long one. */
function heedNeeds(ctx: TickContext, weight: number): void {
  for (const need of ctx.agent.archetype.needs) {
    if (need.weight(ctx, false) > weight && need.isReady?.(ctx) !== false) setElectionCalled(ctx.state, true);
    else need.wakeBefore?.(ctx, weight);
  }
}

function logicOf(children: Node[], { at, asleep }: Pick<Activity, "at" | "asleep">, locate: Locator): Logic<Progress> {
  /** Ticks the present child, and moves on to the next if that one ends. False once a child is running. */
  function advance(ctx: TickContext, frame: Frame<Progress>): boolean {
    const { state } = frame;
    const wasRunning = frameAt(frame, state.child) !== undefined;
    const status = tick(ctx, frame, children[state.child] as Node, state.child);
    if (status === "running") return false;
    const isStuck = status === "failure" || (state.child === ACTIVITY && !wasRunning);
    state.hasArrived ||= state.child === WALK && !isStuck;
    if (state.child === ACTIVITY || isStuck) {
      frame.chosen = null;
      forgetChoices(ctx);
    }
    state.child = isStuck ? PAUSE : state.hasArrived ? ACTIVITY : WALK;
    return true;
  }

  return {
    children,
    lasts: true,
    // An interrupt may have displaced an entry that has since ended.
    start(ctx) {
      const { entry, relocations } = ctx.state;
      return ctx.run?.routine === entry ? { child: WALK, hasArrived: false, relocations, place: locate(ctx) } : null;
    },
    run(ctx, frame) {
      const { state } = frame;
      const place = locate(ctx);
      const wasMoved = at !== undefined && state.hasArrived && state.relocations !== ctx.state.relocations;
      if (wasMoved || (place !== null && !equal(place, state.place))) {
        if (stop(ctx, frame, children[state.child] as Node, state.child) === "running") return "running";
        [state.child, state.hasArrived] = [WALK, false];
        frame.chosen = null;
        forgetChoices(ctx);
      }
      while (advance(ctx, frame));
      // Recorded last, so that what the entry's own steps have moved does not count.
      state.relocations = ctx.state.relocations;
      state.place = locate(ctx);
      setAsleep(ctx, asleep && state.hasArrived);
      heedNeeds(ctx, entryOf(ctx.agent)?.weight ?? 0);
      return "running";
    },
    end: (ctx) => setAsleep(ctx, false),
  };
}

export type Activity = Pick<ScheduleEntry, "at" | "play" | "posture" | "asleep" | "steps">;

/** An entry's one step: it walks to `at`, and then plays, or repeats `steps`, until it is stopped. */
export function buildStep({ at, play, posture, asleep, steps }: Activity, site: Site): Node {
  const goTo = { goTo: at, for: 0 };
  // An agent that `assign` found no bed for has no place, and stays where it is.
  const isOptional = typeof at === "string" && site.compiler.declared.keys.has(at);
  const walk = at === undefined ? [] : isOptional ? { fallback: [{ invert: { check: at } }, goTo] } : goTo;
  const held = { ...(play === undefined ? { idle: FOR_EVER } : { play, for: FOR_EVER }), posture };
  const children = [
    buildNode(walk, site.at("at")),
    steps ? buildNode(steps, site.at("steps")) : buildNode(held, site),
    buildNode({ idle: RETRY }, site),
  ];
  return nodeOf("entry", logicOf(children, { at, asleep }, locatorOf(at, site)), site);
}
