import type { PlanView, Why } from "../../schemas/why.ts";
import { actionOf } from "../action/view.ts";
import type { Position } from "../core/position.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { RunningPlan } from "../plan/runner.ts";
import { routineOf, runningNodes } from "../tree/frames.ts";
import { placeName, rounded } from "./place-name.ts";
import { idleCauses } from "./why-idle.ts";

/** One sentence on what an agent is doing, what for, and why that won. */
export function sentenceFor(ctx: TickContext, election: Why["election"], plans: PlanView[]): string {
  const { stage, agent } = ctx;
  const { id, pause, interrupt, run, departure } = agent.state;
  const journey = stage.state.departures.find((each) => each.id === departure);
  if (journey) return `${id} is leaving for ${journey.to}, and waits to hear that it has arrived.`;
  if (pause) return `${id} is paused${pause.by === null ? "" : ` by ${pause.by}`}.`;
  if (!election) return `${id} has yet to hold an election.`;

  const doing = `${id} is ${activity(stage, agent)}`;
  const [first, second] = election.weights.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
  const causes = idleCauses(ctx).map((cause) => `; ${cause}`);
  const hindered = causes.join("") + (agent.state.actions === 0 ? missingPlan(plans) : "");
  if (!first) return `${doing}, because every behaviour abstained${hindered}.`;
  const winner = `${first.behaviour} won the last election at ${rounded(first.weight)}`;
  const rival = second ? `, over ${second.behaviour} at ${rounded(second.weight)}` : "";
  const waiting = interrupt && !run?.hosted ? `; the interrupt ${interrupt.kind} is waiting` : "";
  return `${doing}${purpose(stage, agent, plans)}, because ${winner}${rival}${waiting}${hindered}.`;
}

function missingPlan(plans: PlanView[]): string {
  const stuck = plans.find(({ unmet }) => unmet !== undefined);
  if (!stuck) return "";
  return stuck.gaveUp
    ? `; the search for a plan for ${stuck.root} gave up`
    : ` and nothing meets "${stuck.unmet}" for ${stuck.root}`;
}

function activity(stage: Stage, agent: Agent): string {
  const action = actionOf(stage, agent);
  if (!action) return "doing nothing";
  if (!action.path) return `doing "${action.name}"`;
  const running = runningNodes(stage.world, agent.state);
  const walker = running.findLast(({ node }) => node.logic.action && node.places.length > 0)?.node;
  const plan = running.findLast(({ node }) => node.kind === "plan")?.frame.state as RunningPlan | undefined;
  const named = plan?.phase === "walking" ? plan.steps[plan.at]?.locals.target : walker?.places.at(-1);
  const goal = agent.state.walk?.goals.at(-1) as Position;
  const place = placeName(stage, typeof named === "string" ? named : goal);
  return `walking to ${place}${action.name === "goTo" ? "" : ` for "${action.name}"`}`;
}

function purpose(stage: Stage, agent: Agent, plans: PlanView[]): string {
  const { run, interrupt } = agent.state;
  if (!run) return "";
  if (run.hosted) return ` on the interrupt ${interrupt?.kind}`;
  const plan = plans.find(({ status }) => status === "running");
  if (plan) return ` in the plan for "${plan.root}"`;
  const guard = runningNodes(stage.world, agent.state).find(({ node }) => node.when)?.node.when;
  const duty = routineOf(stage.world, run).name;
  const within = duty && duty !== actionOf(stage, agent)?.name ? ` as part of "${duty}"` : "";
  return `${within}${guard ? ` while ${guard.text}` : ""}`;
}
