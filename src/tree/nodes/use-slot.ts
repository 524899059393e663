import type { Json, Point } from "../../../schemas/common.ts";
import { distance, NOISE } from "../../core/geometry.ts";
import { Mistake } from "../../expression/term.ts";
import { claimOn, type Entity } from "../../model/body.ts";
import type { Expr, Logic, Node } from "../../model/node.ts";
import { plugIn, USING, unplug } from "../../model/sockets.ts";
import type { Frame, Plug } from "../../model/state.ts";
import type { Turn } from "../../model/turn.ts";
import { face } from "../../model/walk.ts";
import { action } from "../actions/action.ts";
import { chosenAgain, entitiesCalled, isReachable } from "../candidates.ts";
import { keep } from "../choices.ts";
import { nodeOf } from "../compile/build.ts";
import type { NodeKind } from "../compile/language.ts";
import { tick } from "../interpreter.ts";
import { socket } from "./sockets.ts";

type Slot = { id: string; slot: number };
/** `plugged` is the key of the `do` that it put in the socket. */
type Use = Slot & { claim: string; there: boolean; plugged?: string };

const USE = "#use";

export const slotClaim = (entity: Entity, slot: number): string => claimOn(entity, `slot${slot}`);

export const isUsingSlot = (claims: readonly string[]): boolean => claims.some((claim) => claim.includes(":slot"));

const isFree = ({ stage }: Turn, entity: Entity, slot: number) =>
  stage.claims.holdersOf(slotClaim(entity, slot)).length === 0;

function placeOf(turn: Turn, entity: Entity, slot: number): Point {
  const shape = turn.stage.shapeOf(entity);
  return shape.slots?.[slot]?.at ?? shape.at;
}

function nearestFree(turn: Turn, name: string, test: (place: Point) => boolean) {
  const { here } = turn;
  let best: { entity: Entity; slot: number; away: number } | undefined;
  for (const entity of entitiesCalled(turn, name)) {
    for (const slot of entity.logic.slots.keys()) {
      const place = placeOf(turn, entity, slot);
      const away = distance(here, place);
      if (best && away >= best.away - NOISE) continue;
      if (isFree(turn, entity, slot) && test(place)) best = { entity, slot, away };
    }
  }
  return best;
}

function freeSlot(turn: Turn, name: Expr<string>, earlier: Slot | null | undefined): Slot | null {
  const kept = chosenAgain(turn, earlier?.id, name);
  if (earlier && kept?.logic.slots[earlier.slot]) {
    if (isFree(turn, kept, earlier.slot) && isReachable(turn, placeOf(turn, kept, earlier.slot))) return earlier;
  }
  const wanted = name.evaluate(turn);
  const best = nearestFree(turn, wanted, (place) => isReachable(turn, place)) ?? nearestFree(turn, wanted, () => true);
  return best ? { id: best.entity.id, slot: best.slot } : null;
}

function claimSlot(turn: Turn, frame: Frame, node: Node, name: Expr<string>): Use | null {
  if (isUsingSlot(turn.state.claims)) throw new Mistake("an agent uses one slot at a time");
  const chosen = keep<Slot | null>(turn, frame, node.id, (earlier) => freeSlot(turn, name, earlier));
  if (!chosen) return null;
  const entity = turn.stage.entities.get(chosen.id) as Entity;
  const claim = slotClaim(entity, chosen.slot);
  turn.stage.claim(turn.agent, claim, entity);
  return { ...chosen, claim, there: false };
}

/** The smart object, unless the slot has been lost. */
function objectOf(turn: Turn, { id, slot, claim }: Use): Entity | undefined {
  const [entity] = turn.find(id) ? entitiesCalled(turn, id) : [];
  return entity?.logic.slots[slot] && slotClaim(entity, slot) === claim ? entity : undefined;
}

/** Claims the nearest free slot, walks there, and runs the slot's `do` through the socket `using`. */
export const useSlot: NodeKind = {
  build(source, site): Logic<Use> {
    const name = site.at("useSlot").idOrTag(source.useSlot as Json);
    const walkSource = { speed: source.speed, play: source.play };
    const approach = action<Use>("goTo", walkSource, site, {
      posture: "walking",
      prepare: (turn) => turn.context.locals[USE] as Use,
      way: { follows: true, goals: (turn, use) => [placeOf(turn, objectOf(turn, use) as Entity, use.slot)] },
      perform: () => "success",
    });
    const walk = nodeOf("goTo", approach, site, walkSource);
    const using = nodeOf("socket", socket(USING), site);
    return {
      children: [walk, using],
      start: (turn, node, frame) => turn.attempt(node.path, () => claimSlot(turn, frame, node, name)) ?? null,
      enter(turn, use) {
        if (!use.there) turn.context = { ...turn.context, locals: { ...turn.context.locals, [USE]: use } };
      },
      run(turn, frame) {
        const use = frame.state;
        const entity = objectOf(turn, use);
        if (!entity) return "failure";
        if (!use.there) {
          const status = tick(turn, frame, walk, 0);
          if (status !== "success") return status;
          const facing = entity.shape.slots?.[use.slot]?.facing;
          if (facing !== undefined) face(turn.stage, turn.agent, facing);
          use.there = true;
        }
        const plug = entity.logic.slots[use.slot] as Plug;
        if (plug.key !== use.plugged) plugIn(turn.stage, turn.agent, USING, plug);
        use.plugged = plug.key;
        return tick(turn, frame, using, 1);
      },
      end({ stage, agent }, use) {
        if (use.there) unplug(stage, agent, USING);
        stage.release(agent, use.claim, use.id);
      },
    };
  },
};
