import type { DeclineReason, Kind, Offer, Tier } from "../../schemas/interrupts.ts";
import type { OfferResult } from "../../schemas/views.ts";
import { mapOf, onMap } from "../core/position.ts";
import { quote } from "../core/suggest.ts";
import { Agent, type Body } from "../model/body.ts";
import { onGround } from "../model/ground.ts";
import type { Stage } from "../model/stage.ts";
import { inspecting, TickContext } from "../model/tick-context.ts";
import type { Archetype, World } from "../model/world.ts";
import { refusalToAbandon } from "./abandon.ts";
import { ActiveInterrupts, isCapFull, placesTaken } from "./cap.ts";
import { whyNoHandler, whyNoHandlerPasses, whyNoMark, whyNotReceiver, whyPaused } from "./causes.ts";
import { cooldownLeft } from "./cooldowns.ts";
import { cancelInterrupt } from "./end.ts";
import { recordOffer } from "./history.ts";
import { bestFreeMark, hasFreeMark, holdMark } from "./marks.ts";
import { type Interrupt, offersState, receiverState } from "./state.ts";

type Declined = Extract<OfferResult, { accepted: false }>;

/** Where an offer comes from: an interest spot, a service point or a lease. */
interface Origin extends Partial<Pick<Interrupt, "spot" | "service" | "byToken">> {
  /** Another scene has granted the offer a place under its cap. */
  leased?: boolean;
  /** The offer is only being tested, so errors go unlogged. */
  isDryRun?: boolean;
}

const declined = (reason: DeclineReason, message: string): Declined => ({ accepted: false, reason, message });

export const isReceiver = (world: World, { definition }: Archetype): boolean =>
  definition.interruptible ?? world.definition.interrupts.autoAttach;

export const isUrgent = ({ kinds }: World, { kind, tier }: Pick<Offer, "kind" | "tier">): boolean =>
  (tier ?? kinds.get(kind)?.tier) === "urgent";

function interruptOf(stage: Stage, offered: Offer, origin: Origin): Interrupt {
  const kind = stage.world.kinds.get(offered.kind) as Kind;
  return {
    kind: offered.kind,
    weight: offered.weight ?? kind.weight,
    urgent: isUrgent(stage.world, offered),
    source: offered.source ?? null,
    target: offered.target ?? null,
    data: offered.data ?? null,
    routine: "",
    phase: "accepted",
    deadline: stage.state.tick + stage.world.clock.ticksIn(kind.patience),
    mark: null,
    facing: null,
    spot: origin.spot ?? null,
    service: origin.service ?? null,
    offer: stage.state.offersMade,
    ...(origin.byToken && { byToken: true }),
  };
}

/** Why an offer would be declined if it had a lease. Nothing changes. */
export function wouldDecline(stage: Stage, receiver: Body, offered: Offer): Declined | undefined {
  const refusal = checkAcceptance(stage, receiver, interruptOf(stage, offered, {}), offered, {
    leased: true,
    isDryRun: true,
  });
  return refusal ?? checkMarks(stage, offered.marks);
}

/** Offers an interrupt, whose kind must exist. A declined offer changes nothing but the history. */
export function offer(stage: Stage, receiver: Body, offered: Offer, origin: Origin = {}): OfferResult {
  offersState(stage).offersMade++;
  const interrupt = interruptOf(stage, offered, origin);
  const result =
    checkAcceptance(stage, receiver, interrupt, offered, origin) ??
    checkMarks(stage, offered.marks) ??
    cancelReplaced(stage, receiver as Agent, offered.marks) ??
    accept(stage, receiver as Agent, interrupt, offered.marks);
  announce(stage, receiver.id, interrupt, result);
  recordOffer(stage, receiver.id, interrupt, result);
  return result;
}

/** A group offer sends hundreds of these events, so each is built whole, which saves the copy that `emit` makes. */
function announce({ events, t }: Stage, agent: string, { kind, source }: Interrupt, result: OfferResult): void {
  const seq = events.seq + 1;
  if (result.accepted) events.add({ seq, t, agent, type: "interrupt.accepted", kind, source }, 0);
  else events.add({ seq, t, agent, type: "interrupt.declined", kind, source, reason: result.reason }, 0);
}

/**
 * `offer` for a node: whether it is accepted. No tree may be cancelled while one runs, so an offer that would replace an
 * interrupt is only tested now, and is made once the offering agent's update is over.
 */
export function offerFromTree(stage: Stage, receiver: Body, offered: Offer): boolean {
  if (!wouldReplace(stage, receiver, offered.kind) || wouldDecline(stage, receiver, offered))
    return offer(stage, receiver, offered).accepted;
  stage.defer(() => receiver.gone || offer(stage, receiver, offered));
  return true;
}

function wouldReplace({ world }: Stage, receiver: Body, kind: string): boolean {
  const held = receiver instanceof Agent ? receiver.state.interrupt : null;
  return held !== null && (world.kinds.get(kind) as Kind).replaces.includes(held.kind);
}

/** Cancelling runs `finally`, which may remove the agent or the marks. */
function cancelReplaced(stage: Stage, agent: Agent, marks: string | undefined): Declined | undefined {
  if (!agent.state.interrupt) return undefined;
  cancelInterrupt(stage, agent);
  return agent.gone ? declined("NotReceiver", "it left as its interrupt ended") : checkMarks(stage, marks);
}

/** Tests the reasons to decline in order, all but `NoFreeMark`. Sets the interrupt's handler on the way. */
function checkAcceptance(
  stage: Stage,
  agent: Body,
  interrupt: Interrupt,
  { tier }: Offer,
  origin: Origin,
): Declined | undefined {
  const { settings } = stage.state;
  if (!settings.enabled) return declined("Disabled", "interrupts are switched off; set `interrupts.enabled`");
  if (!(agent instanceof Agent)) return declined("NotReceiver", "only agents take interrupts, and this is not one");
  const { state, archetype } = agent;
  if (!isReceiver(stage.world, archetype)) return declined("NotReceiver", whyNotReceiver(archetype));
  if (state.pause) return declined("Paused", whyPaused(agent));
  if (state.interrupt && !wouldReplace(stage, agent, interrupt.kind)) {
    return declined(
      "AlreadyInterrupted",
      `it holds ${quote(state.interrupt.kind)}; wait for that to end, or cancel it`,
    );
  }
  return (
    checkCooldowns(stage, agent, interrupt) ??
    findHandler(stage, agent, interrupt, origin.isDryRun ?? false) ??
    checkPosture(stage, agent, tier ?? (stage.world.kinds.get(interrupt.kind) as Kind).tier) ??
    // A replacement takes over the place that the agent holds.
    (state.interrupt ? undefined : checkCap(stage, origin.leased ?? false))
  );
}

function checkCooldowns(stage: Stage, { state }: Agent, { kind, source }: Interrupt): Declined | undefined {
  if (state.endings.length === 0) return undefined;
  const own = cooldownLeft(stage, state, kind, null);
  const ticks = Math.max(own, cooldownLeft(stage, state, kind, source));
  if (ticks === 0) return undefined;
  const retryAfter = stage.world.clock.secondsIn(ticks);
  const [reason, setting] =
    own > 0 ? (["OnCooldown", "agentCooldown"] as const) : (["OnSourceCooldown", "sourceCooldown"] as const);
  const message = `it had one too lately; wait ${retryAfter} s, or shorten \`${setting}\``;
  return { accepted: false, reason, message, retryAfter };
}

function findHandler(stage: Stage, agent: Agent, interrupt: Interrupt, quiet: boolean): Declined | undefined {
  const { archetype, state } = agent;
  const handlers = archetype.handlers.get(interrupt.kind) ?? [];
  const ctx = new TickContext(stage, agent);
  ctx.offered = interrupt;
  ctx.isDryRun = quiet;
  const handler = handlers.find(({ when }) => ctx.passes(when));
  if (handlers.length === 0) return declined("NoHandlerForKind", whyNoHandler(stage.world, archetype, interrupt.kind));
  if (!handler) return declined("NoHandlerForKind", whyNoHandlerPasses(agent, handlers));
  interrupt.routine = handler.path;
  if (handler.behaviour === archetype.job && !state.onShift)
    return declined("HostUnavailable", `its job ${quote(handler.behaviour.name)} handles it, and it is off shift`);
  const own = handler.declines.find(({ when }) => ctx.passes(when));
  return own && declined("HandlerDeclined", own.reason);
}

function checkPosture(stage: Stage, agent: Agent, tier: Tier): Declined | undefined {
  const refusal = refusalToAbandon(stage.world, agent.state, tier);
  return refusal === undefined ? undefined : declined("AbandonRefused", refusal);
}

function checkCap(stage: Stage, leased: boolean): Declined | undefined {
  if (leased) return undefined;
  if (stage.state.leases.required) return declined("GlobalCapReached", "its home scene gave it no place under the cap");
  if (!isCapFull(stage)) return undefined;
  return declined(
    "GlobalCapReached",
    `${placesTaken(stage)} agents hold interrupts; raise \`interrupts.maxConcurrent\``,
  );
}

function checkMarks(stage: Stage, marks: string | undefined): Declined | undefined {
  if (marks === undefined) return undefined;
  const group = stage.entities.get(marks);
  if (group && hasFreeMark(stage, group)) return undefined;
  return declined("NoFreeMark", whyNoMark(stage, marks));
}

function accept(stage: Stage, agent: Agent, interrupt: Interrupt, marks: string | undefined): OfferResult {
  const group = marks === undefined ? undefined : stage.entities.get(marks);
  if (group) holdMark(stage, agent, interrupt, group, bestFreeMark(inspecting(stage, agent), group) as number);
  // A point stays on the map that the agent was on when it was offered.
  if (Array.isArray(interrupt.target))
    interrupt.target = onGround(
      stage.world.maps,
      onMap(interrupt.target, mapOf(interrupt.target) ?? mapOf(agent.state.at)),
    );
  receiverState(agent).interrupt = interrupt;
  stage.system(ActiveInterrupts).count++;
  stage.wake(agent);
  return { accepted: true, mark: interrupt.mark?.index ?? null };
}
