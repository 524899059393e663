import type { Json } from "../../schemas/common.ts";
import { action, untilDone } from "../action/action.ts";
import { compileDuration, pauseTimer } from "../action/duration.ts";
import { NEVER } from "../core/clock.ts";
import { claimOn, type Entity } from "../model/body.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { chooseWith } from "./choose.ts";

/** A `place` is held from setting out, so that `max` is never passed; a `member` has arrived. */
type Joining = { id: string; place: string; member: string; within: number; ticks: number };

const hasRoom = (ctx: TickContext, entity: Entity) =>
  ctx.holdersOf(claimOn(entity, "place")).length < (entity.shape.gathering?.max ?? Number.POSITIVE_INFINITY);

/** Walks to a gathering with room, waits until it has its `min` members, and takes part. */
export const join: NodeKind = {
  build(source, site) {
    const name = site.at("join").idOrTag(source.join as Json);
    const within = source.within === undefined ? null : site.at("within").amount(source.within);
    const length = compileDuration(source, site);
    return action<Joining>("join", source, site, {
      posture: "waiting",
      prepare(ctx, frame, node, state) {
        const entity = chooseWith(ctx, frame, node, name, "gathering", (each) => hasRoom(ctx, each));
        if (!entity) return null;
        const joining = {
          id: entity.id,
          place: claimOn(entity, "place"),
          member: claimOn(entity, "member"),
          within: within?.evaluate(ctx) ?? entity.shape.radius ?? 0,
          // Staying a tick lets those who were waiting see that it came.
          ticks: Math.max(1, length(ctx, state)),
        };
        ctx.claim(joining.place, entity);
        return joining;
      },
      isStillValid(ctx, { id, place }) {
        const gathering = ctx.find(id);
        return gathering?.enabled === true && claimOn(gathering, "place") === place;
      },
      walk: { follows: true, goals: (ctx, { id }) => [ctx.pointOf(id)], within: (detail) => detail.within },
      begin: (ctx, { detail }) => ctx.claim(detail.member, ctx.body(detail.id)),
      perform(ctx, state) {
        const { id, member, ticks } = state.detail;
        if (state.until === NEVER) {
          const fewest = ctx.entity(id)?.shape.gathering?.min ?? 1;
          if (ctx.holdersOf(member).length < fewest) return "running";
          state.until = ctx.now + ticks;
          state.posture = source.posture ?? "performing";
        }
        return untilDone(ctx, state);
      },
      isTiedToPlace: () => true,
      leave(ctx, state) {
        ctx.release(state.detail.member, state.detail.id);
        pauseTimer(ctx, state);
      },
      release(ctx, { detail, walking }) {
        ctx.release(detail.place, detail.id);
        if (walking) return;
        ctx.release(detail.member, detail.id);
        ctx.scope.fire?.("quitAgentEvent");
      },
    });
  },
};
