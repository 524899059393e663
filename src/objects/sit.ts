import type { Json } from "../../schemas/common.ts";
import { action, untilDone } from "../action/action.ts";
import { compileDuration, pauseTimer, startTimer } from "../action/duration.ts";
import { face } from "../movement/walk.ts";
import { isAvailable } from "../tree/candidates.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { chooseWith } from "./choose.ts";
import { Seats, seatClaim } from "./seats.ts";

type Sitting = { id: string; claim: string; ticks: number; dismount: number };

/** Takes the nearest free seat of an id or tag, walks there, sits and gets up. Once seated it holds for the dismount. */
export const sit: NodeKind = {
  build(source, site) {
    const name = site.at("sit").idOrTag(source.sit as Json);
    const length = compileDuration(source, site);
    return action<Sitting>("sit", source, site, {
      posture: "seated",
      prepare(ctx, frame, node, state) {
        const { clock } = ctx.world;
        const seats = ctx.stage.system(Seats);
        const entity = chooseWith(ctx, frame, node, name, "seat", (each) => seats.vacant.has(each), seats.vacant);
        if (!entity?.shape.seat) return null;
        const dismount = clock.ticksIn(entity.shape.seat.dismount);
        const ticks = clock.ticksIn(entity.shape.seat.mount) + length(ctx, state) + dismount;
        const claim = seatClaim(entity);
        ctx.claim(claim, entity);
        seats.update(claim);
        return { id: entity.id, claim, ticks, dismount };
      },
      isStillValid(ctx, { id, claim }) {
        const seat = ctx.find(id);
        return seat !== undefined && isAvailable(ctx, seat) && seatClaim(seat) === claim;
      },
      walk: { follows: true, goals: (ctx, { id }) => [ctx.pointOf(id)], isExact: () => true },
      begin(ctx, state) {
        face(ctx.stage, ctx.agent, ctx.entity(state.detail.id)?.shape.facing ?? 0);
        startTimer(ctx, state);
      },
      perform: untilDone,
      isTiedToPlace: () => true,
      leave: pauseTimer,
      holdsFor: ({ walking, detail }) => (walking ? null : detail.dismount),
      release(ctx, { detail }) {
        ctx.release(detail.claim, detail.id);
        ctx.stage.system(Seats).update(detail.claim);
      },
    });
  },
};
