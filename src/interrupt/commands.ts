import type { CheckedCommand } from "../../schemas/commands.ts";
import type { Place } from "../../schemas/common.ts";
import type { Offer } from "../../schemas/interrupts.ts";
import type { OfferResult, Warning } from "../../schemas/views.ts";
import { distance, EPSILON, tidy } from "../core/geometry.ts";
import { onMap } from "../core/position.ts";
import { Problems, pathTo } from "../core/problems.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { Agent, type Body } from "../model/body.ts";
import type { CommandHandlers } from "../model/feature.ts";
import { agentIds, checkSize, findAgent, findPlace, findPlaceOn, refuse } from "../model/find.ts";
import type { Stage } from "../model/stage.ts";
import { inspecting } from "../model/tick-context.ts";
import { isReachable } from "../movement/reach.ts";
import { isCapFull } from "./cap.ts";
import { makeRoom } from "./displace.ts";
import { cancelInterrupt } from "./end.ts";
import { isUrgent, offer, wouldDecline } from "./offer.ts";
import { offersState } from "./state.ts";

export function checkOffer(stage: Stage, { kind, target, marks, data }: Offer): void {
  const { kinds } = stage.world;
  if (!kinds.has(kind)) refuse("kind", unknownName("interrupt kind", kind, kinds.keys()));
  if (target !== undefined) findPlace(stage, target, "target");
  if (marks !== undefined) {
    const group = stage.entities.get(marks) ?? refuse("marks", unknownName("entity", marks, stage.entities.keys()));
    if (!group.shape.marks) refuse("marks", `${quote(marks)} has no \`marks\`; give it some, or pass it as \`target\``);
  }
  checkSize(data, "data");
}

/** The places that an offer may send an agent to. */
function placesOf(stage: Stage, { marks, target }: Offer): Place[] {
  const group = stage.entities.get(marks ?? "");
  if (!group) return target === undefined ? [] : [target];
  const shape = stage.shapeOf(group);
  return (shape.marks ?? []).map(({ at }) => onMap(at, shape.map));
}

/** Those who are `near` come nearest first, except that any with no path to the offer's place come last. */
function groupOf(stage: Stage, body: CheckedCommand<"offerToGroup">["body"]): Body[] {
  const { agents, near } = body;
  if (near && !agents) {
    const centre = findPlaceOn(stage, near, undefined, "near");
    const places = placesOf(stage, body);
    const isCutOff = (agent: Agent) => {
      const ctx = inspecting(stage, agent);
      return !places.some((place) => isReachable(ctx, ctx.pointOf(place)));
    };
    return stage.roster.agents
      .map((agent) => ({ agent, away: distance(centre, stage.positionOf(agent)) }))
      .filter(({ away }) => away <= near.radius + EPSILON)
      .map((each) => ({ ...each, rank: Number(isCutOff(each.agent)) }))
      .sort((a, b) => a.rank - b.rank || tidy(a.away) - tidy(b.away))
      .map(({ agent }) => agent);
  }
  if (near || !agents) return refuse("", "an offer to a group has `agents` or `near`; give exactly one of them");
  const problems = new Problems();
  const bodies = agents.map((id, i) => {
    const body = stage.bodies.get(id);
    if (!body) problems.error(pathTo("agents", i), unknownName("agent", id, agentIds(stage)));
    return body as Body;
  });
  problems.refuseIfAny();
  return bodies;
}

/** Players must not be able to fill the cap against the game's own urgent offers. */
function offerWithKey(stage: Stage, receiver: Body, offered: Offer): OfferResult {
  const needsPlace = receiver instanceof Agent && !receiver.state.interrupt;
  if (needsPlace && isCapFull(stage) && isUrgent(stage.world, offered) && !wouldDecline(stage, receiver, offered))
    makeRoom(stage);
  return offer(stage, receiver, offered);
}

/** The results of a large group are too long to read, so a cap that cut the group short is also reported once. */
function capWarning({ state }: Stage, results: readonly OfferResult[]): { warnings?: Warning[] } {
  const cut = results.filter((result) => !result.accepted && result.reason === "GlobalCapReached").length;
  if (cut === 0) return {};
  const message = `the cap of ${state.settings.maxConcurrent} left out ${cut} of the group; raise it, or give the offer a \`limit\``;
  return { warnings: [{ code: "CapCutsShort", path: "interrupts.maxConcurrent", message }] };
}

export const OFFER_COMMANDS = {
  offer(stage, { agent, body, byToken }) {
    const receiver = stage.bodies.get(agent) ?? findAgent(stage, agent);
    checkOffer(stage, body);
    return byToken ? offer(stage, receiver, body, { byToken }) : offerWithKey(stage, receiver, body);
  },

  leasedOffer(stage, { agent, body, byToken }) {
    const receiver = findAgent(stage, agent);
    checkOffer(stage, body);
    return offer(stage, receiver, body, { leased: true, byToken: byToken || undefined });
  },

  makeRoom: (stage): undefined => void makeRoom(stage),

  setLeases(stage, { count = stage.state.leases.count, required = stage.state.leases.required }): undefined {
    offersState(stage).leases = { count, required };
  },

  offerToGroup(stage, { body }) {
    checkOffer(stage, body);
    const results: (OfferResult & { agent: string })[] = [];
    let wanted = body.limit ?? Number.POSITIVE_INFINITY;
    for (const receiver of groupOf(stage, body)) {
      if (wanted === 0) break;
      const result = offerWithKey(stage, receiver, body);
      results.push(Object.assign({ agent: receiver.id }, result));
      if (result.accepted) wanted--;
    }
    return { results, ...capWarning(stage, results) };
  },

  cancelInterrupt(stage, { agent }): undefined {
    cancelInterrupt(stage, findAgent(stage, agent));
  },
} satisfies CommandHandlers;
