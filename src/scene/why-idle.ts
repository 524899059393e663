import { PASS_TIME } from "../action/action.ts";
import type { StartFailure } from "../action/state.ts";
import { clockFor } from "../clock/stagger.ts";
import { DAY } from "../core/clock.ts";
import { quote } from "../core/suggest.ts";
import type { Agent } from "../model/body.ts";
import type { Expr, Node } from "../model/node.ts";
import type { Stage } from "../model/stage.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Behaviour, Routine } from "../model/world.ts";
import { runningNodes } from "../tree/frames.ts";
import type { Check } from "../tree/nodes/instant.ts";
import { placeName, rounded } from "./place-name.ts";

const CAUSES_SHOWN = 3;

/** What keeps an agent from acting, as clauses; none if it is busy. `ctx` must be a dry run. */
export function idleCauses(ctx: TickContext): string[] {
  const { stage, agent, state } = ctx;
  const actions = runningNodes(stage.world, state).flatMap(({ node }) => (node.logic.action ? node.kind : []));
  if (!actions.every((kind) => PASS_TIME.includes(kind))) return [];
  const { lastFailure } = state;
  const failure = lastFailure ? [`${lastFailure.at} could not start, as ${failureCause(stage, lastFailure)}`] : [];
  // A `wait` is usually deliberate, so only a failed start is reported.
  if (actions.includes("wait")) return failure;
  const causes = [
    ...errorsOf(agent),
    ...failure,
    ...agent.archetype.behaviours.flatMap((behaviour) => causesIn(ctx, behaviour)),
  ];
  // An error or a failure may be older than the end of the shift, so the shift is always named.
  return [...offShift(ctx), ...noEntry(ctx), ...[...new Set(causes)].slice(0, CAUSES_SHOWN)];
}

export const failureCause = (stage: Stage, { cause, to }: StartFailure): string =>
  to ? `there was no way to ${placeName(stage, to)}` : cause;

function errorsOf({ state: { faults, lastError } }: Agent): string[] {
  const at = faults.at(-1);
  if (at === undefined) return [];
  return [`${at} has an error${lastError?.at === at ? `: ${lastError.message}` : ""}`];
}

function offShift({ agent: { archetype }, state, stage, tick }: TickContext): string[] {
  const { job } = archetype;
  if (!job || state.onShift) return [];
  const { gameClock, world } = stage;
  // A shift with `days` has boundaries on its days off too.
  const weekEnds = gameClock.day(tick) + world.clock.calendar.weekdays.length;
  const ownClock = clockFor(stage, archetype, state.id);
  let next = job.nextChange(ownClock, tick);
  while (gameClock.day(next) <= weekEnds && !job.isOnShift(ownClock, next)) next = job.nextChange(ownClock, next);
  const day = gameClock.day(next);
  const isSoon = gameClock.gameTime(next) - gameClock.gameTime(tick) <= DAY;
  const weekday = isSoon ? "" : ` on ${world.clock.calendar.weekdays[gameClock.weekdayOf(day)]}`;
  const until = day <= weekEnds ? ` until ${gameClock.timeOfDay(next)}${weekday}` : "";
  return [`its shift has ended, and the job ${quote(job.name)} is off shift${until}`];
}

const noEntry = ({ agent: { archetype }, state }: TickContext): string[] =>
  archetype.schedule && state.entry === null
    ? [`no entry of the schedule ${quote(archetype.schedule.title)} holds now`]
    : [];

function causesIn(ctx: TickContext, behaviour: Behaviour): string[] {
  const { job, schedule, needs } = ctx.agent.archetype;
  const need = needs.find((each) => each === behaviour);
  const wantsControl = need
    ? need.levelOf(ctx.agent, ctx.tick) >= need.threshold
    : behaviour.path === ctx.state.behaviour;
  if (!wantsControl) return [];
  const isDue = ({ on, path }: Routine) =>
    on.length === 0 &&
    (behaviour !== schedule || path === ctx.state.entry) &&
    (behaviour !== job || path.endsWith(".offShift") !== ctx.state.onShift);
  return behaviour.routines.filter(isDue).flatMap(({ when, steps }) => {
    return ctx.passes(when) ? blockersOfSequence(ctx, steps) : isFalse(ctx, when, "when");
  });
}

/** A condition with an error has been named for that already. */
const isFalse = ({ state }: TickContext, condition: Expr<boolean> | null, key: string): string[] =>
  condition && !state.faults.includes(condition.at)
    ? [`the \`${key}\` ${quote(condition.text)} is false, at ${condition.at}`]
    : [];

/** The guards, cooldowns and checks that fail a node before any action in it starts. */
function blockersOf(ctx: TickContext, node: Node): string[] {
  const { kind, when, logic, path } = node;
  if (!ctx.passes(when)) return isFalse(ctx, when, "when");
  const cooling = (ctx.state.cooling[node.id] ?? 0) - ctx.now;
  if (cooling > 0) return [`${path} has ${rounded(ctx.world.clock.secondsIn(cooling))} s of its \`cooldown\` left`];
  if (kind === "check") {
    const { condition } = logic as Check;
    return ctx.passes(condition) ? [] : isFalse(ctx, condition, "check");
  }
  if (kind === "sequence") return blockersOfSequence(ctx, logic.children);
  return kind === "invert" ? [] : logic.children.flatMap((child) => blockersOf(ctx, child));
}

function blockersOfSequence(ctx: TickContext, nodes: readonly Node[]): string[] {
  for (const node of nodes) {
    const blockers = blockersOf(ctx, node);
    if (blockers.length > 0) return blockers;
  }
  return [];
}
