import type { DeclineReason, Kind, Offer, Tier } from "../../schemas/interrupts.ts";
import type { OfferResult } from "../../schemas/views.ts";
import { quote } from "../core/suggest.ts";
import { Agent, type Body } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { Interrupt } from "../model/state.ts";
import { Turn } from "../model/turn.ts";
import type { Archetype, World } from "../model/world.ts";
import { refusalToAbandon } from "./abandon.ts";
import { cooldownLeft } from "./cooldowns.ts";
import { recordOffer } from "./history.ts";
import { holdMark, nearestFreeMark } from "./marks.ts";

type Declined = Extract<OfferResult, { accepted: false }>;

/** The interest spot or service point that an offer comes from. */
export type Origin = Partial<Pick<Interrupt, "spot" | "service">>;

const declined = (reason: DeclineReason, message: string): Declined => ({ accepted: false, reason, message });

export const isReceiver = (world: World, { definition }: Archetype): boolean =>
  definition.interruptible ?? world.definition.interrupts.autoAttach;

/** Offers an interrupt, whose kind must exist. A declined offer changes nothing but the history. */
export function offer(stage: Stage, receiver: Body, offered: Offer, origin: Origin = {}): OfferResult {
  const kind = stage.world.kinds.get(offered.kind) as Kind;
  const tier = offered.tier ?? kind.tier;
  const interrupt: Interrupt = {
    kind: offered.kind,
    weight: offered.weight ?? kind.weight,
    urgent: tier === "urgent",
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
    offer: ++stage.state.offersMade,
  };
  const result = weigh(stage, receiver, interrupt, tier) ?? accept(stage, receiver as Agent, interrupt, offered.marks);
  const { source } = interrupt;
  if (result.accepted) stage.emit(receiver, { type: "interrupt.accepted", kind: offered.kind, source });
  else stage.emit(receiver, { type: "interrupt.declined", kind: offered.kind, source, reason: result.reason });
  recordOffer(stage, receiver.id, interrupt, result);
  return result;
}

/** The reasons to decline, in their order, up to the last: that there is no mark. Finds the handler on the way. */
function weigh(stage: Stage, agent: Body, interrupt: Interrupt, tier: Tier): Declined | undefined {
  const { settings } = stage.state;
  if (!settings.enabled) return declined("Disabled", "interrupts are switched off; set `interrupts.enabled`");
  if (!(agent instanceof Agent)) return declined("NotReceiver", "only agents take interrupts, and this is not one");
  const { state, archetype } = agent;
  if (!isReceiver(stage.world, archetype)) {
    return declined(
      "NotReceiver",
      `the archetype ${quote(archetype.name)} takes none; give it \`interruptible: true\``,
    );
  }
  if (state.pause) return declined("Paused", "it is paused; unpause it first");
  if (state.interrupt) {
    return declined(
      "AlreadyInterrupted",
      `it holds ${quote(state.interrupt.kind)}; wait for that to end, or cancel it`,
    );
  }
  return (
    weighCooldowns(stage, agent, interrupt) ??
    findHandler(stage, agent, interrupt) ??
    weighWork(stage, agent, tier) ??
    weighCap(stage)
  );
}

function weighCooldowns(stage: Stage, { state }: Agent, { kind, source }: Interrupt): Declined | undefined {
  if (state.endings.length === 0) return undefined;
  const own = cooldownLeft(stage, state, kind, null);
  const ticks = Math.max(own, cooldownLeft(stage, state, kind, source));
  if (ticks === 0) return undefined;
  const retryAfter = stage.world.clock.secondsIn(ticks);
  const [reason, setting] =
    own > 0 ? (["OnCooldown", "agentCooldown"] as const) : (["OnSourceCooldown", "sourceCooldown"] as const);
  return { ...declined(reason, `it had one too lately; wait ${retryAfter} s, or shorten \`${setting}\``), retryAfter };
}

function findHandler(stage: Stage, agent: Agent, interrupt: Interrupt): Declined | undefined {
  const { archetype, state } = agent;
  const handlers = archetype.handlers.get(interrupt.kind) ?? [];
  const turn = new Turn(stage, agent);
  turn.offered = interrupt;
  const handler = handlers.find(({ when }) => turn.passes(when));
  if (!handler) {
    const fix = `give ${quote(archetype.name)} a duty, method or reaction that is \`on\` it`;
    return declined(
      "NoHandlerForKind",
      handlers.length > 0 ? "the `when` of each handler is false" : `nothing handles it; ${fix}`,
    );
  }
  interrupt.routine = handler.path;
  if (handler.behaviour !== archetype.job || state.onShift) return undefined;
  return declined("HostUnavailable", `its job ${quote(handler.behaviour.name)} handles it, and it is off shift`);
}

function weighWork(stage: Stage, agent: Agent, tier: Tier): Declined | undefined {
  const refusal = refusalToAbandon(stage.world, agent.state, tier);
  return refusal === undefined ? undefined : declined("AbandonRefused", refusal);
}

export function weighCap(stage: Stage): Declined | undefined {
  const { maxConcurrent } = stage.state.settings;
  if (maxConcurrent === 0 || stage.interrupts < maxConcurrent) return undefined;
  return declined("GlobalCapReached", `${stage.interrupts} agents hold interrupts; raise \`interrupts.maxConcurrent\``);
}

function accept(stage: Stage, agent: Agent, interrupt: Interrupt, marks: string | undefined): OfferResult {
  if (marks !== undefined) {
    const group = stage.entities.get(marks);
    const index = group && nearestFreeMark(stage, group, stage.positionOf(agent));
    if (!group || index === undefined) {
      return declined("NoFreeMark", `${quote(marks)} is full or disabled; give it more \`marks\`, or enable it`);
    }
    holdMark(stage, agent, interrupt, group, index);
  }
  agent.state.interrupt = interrupt;
  stage.interrupts++;
  stage.wake(agent);
  return { accepted: true, mark: interrupt.mark?.index ?? null };
}
