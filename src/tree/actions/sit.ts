import type { Json } from "../../../schemas/common.ts";
import { claimOn } from "../../model/body.ts";
import { face } from "../../model/walk.ts";
import { chooseWith } from "../candidates.ts";
import type { NodeKind } from "../compile/language.ts";
import { action, untilDone } from "./action.ts";
import { compileLength, startTimer } from "./length.ts";

type Sitting = { id: string; claim: string; ticks: number; dismount: number };

/** Takes the nearest free seat of an id or tag, walks there, sits and gets up. Once seated it holds for the dismount. */
export const sit: NodeKind = {
  build(source, site) {
    const name = site.at("sit").idOrTag(source.sit as Json);
    const length = compileLength(source, site);
    return action<Sitting>("sit", source, site, {
      posture: "seated",
      prepare(turn, frame, node, state) {
        const { stage } = turn;
        const { clock } = stage.world;
        const { vacantSeats } = stage.claims;
        const entity = chooseWith(turn, frame, node, name, "seat", (each) => vacantSeats.has(each), vacantSeats);
        if (!entity?.shape.seat) return null;
        const dismount = clock.ticksIn(entity.shape.seat.dismount);
        const ticks = clock.ticksIn(entity.shape.seat.mount) + length(turn, state) + dismount;
        const claim = claimOn(entity, "seat");
        stage.claim(turn.agent, claim, entity);
        return { id: entity.id, claim, ticks, dismount };
      },
      stands(turn, { id, claim }) {
        const seat = turn.find(id);
        return seat?.enabled === true && claimOn(seat, "seat") === claim;
      },
      way: { follows: true, goals: (turn, { id }) => [turn.pointOf(id)] },
      begin(turn, state) {
        face(turn.stage, turn.agent, turn.stage.entities.get(state.detail.id)?.shape.facing ?? 0);
        startTimer(turn, state);
      },
      perform: untilDone,
      holdsFor: ({ walking, detail }) => (walking ? null : detail.dismount),
      release: ({ stage, agent }, { detail }) => stage.release(agent, detail.claim, detail.id),
    });
  },
};
