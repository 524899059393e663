import type { NodeView, Why } from "../../schemas/why.ts";
import { factsKnownBy } from "../facts/views.ts";
import { cooldownLeft } from "../interrupt/cooldowns.ts";
import type { Agent } from "../model/body.ts";
import type { Action, Frame } from "../model/frame.ts";
import type { Node } from "../model/node.ts";
import type { Stage } from "../model/stage.ts";
import { TickContext } from "../model/tick-context.ts";
import { planViews } from "../plan/drive.ts";
import { childOf, frameAt, kidsOf, routineOf, stepOf } from "../tree/frames.ts";
import { sentenceFor } from "./why-sentence.ts";

/** Explains an agent, and changes nothing in doing so. */
export function whyOf(stage: Stage, agent: Agent): Why {
  const { world } = stage;
  const { run, lastElection, lastAbort } = agent.state;
  const ctx = new TickContext(stage, agent);
  ctx.isDryRun = true;
  const routine = run && routineOf(world, run);
  const step = run && stepOf(world, run);
  const election = lastElection && {
    t: world.clock.secondsIn(lastElection.tick),
    winner: lastElection.winner,
    weights: agent.archetype.behaviours.map(({ name }, i) => ({
      behaviour: name,
      weight: lastElection.weights[i] ?? 0,
    })),
  };
  const plans = planViews(ctx);
  return {
    summary: sentenceFor(ctx, election, plans),
    election,
    run: run &&
      routine && {
        path: routine.path,
        name: routine.name,
        on: [...routine.on],
        step: run.step,
        steps: routine.steps.length,
      },
    tree: step ? nodeView(ctx, step, run.kid ?? undefined) : null,
    lastAbort,
    plans,
    facts: factsKnownBy(stage, agent),
    cooldowns: cooldownsOf(stage, agent),
  };
}

function nodeView(ctx: TickContext, node: Node, frame: Frame | undefined): NodeView {
  const { world } = ctx.stage;
  const action = node.logic.action ? (frame?.state as Action | undefined) : undefined;
  const name = action?.name ?? node.name ?? (typeof node.source.play === "string" ? node.source.play : null);
  const view: NodeView = { kind: node.kind, name, path: node.path, running: frame !== undefined, children: [] };
  if (node.when) view.guard = { when: node.when.text, passes: ctx.passes(node.when) };
  const cooling = (ctx.state.cooling[node.id] ?? 0) - ctx.now;
  if (cooling > 0) view.cooldown = world.clock.secondsIn(cooling);
  if (action && action.stopAt !== null) view.hold = "stopping";
  else if (node.commit || node.source.graceful) view.hold = node.commit ? "commit" : "graceful";

  const { scope } = ctx;
  if (frame) node.logic.enter?.(ctx, frame.state);
  view.children =
    frame && node.logic.childAt
      ? kidsOf(frame).map((kid) => nodeView(ctx, childOf(world, node, frame, kid.index), kid))
      : node.logic.children.map((child, i) => nodeView(ctx, child, frame && frameAt(frame, i)));
  ctx.scope = scope;
  return view;
}

function cooldownsOf(stage: Stage, { state }: Agent): Why["cooldowns"] {
  const pairs = state.endings.flatMap(({ kind, source }) => [
    { kind, source: null },
    { kind, source },
  ]);
  return [...new Map(pairs.map((pair) => [JSON.stringify(pair), pair])).values()].flatMap(({ kind, source }) => {
    const left = cooldownLeft(stage, state, kind, source);
    const isNews = left > (source === null ? 0 : cooldownLeft(stage, state, kind, null));
    return isNews ? [{ kind, source, remaining: stage.world.clock.secondsIn(left) }] : [];
  });
}
