import type { Json } from "../../../schemas/common.ts";
import { NEVER } from "../../core/clock.ts";
import { claimOn, type Entity } from "../../model/body.ts";
import type { Turn } from "../../model/turn.ts";
import { chooseWith } from "../candidates.ts";
import type { NodeKind } from "../compile/language.ts";
import { action, untilDone } from "./action.ts";
import { compileLength } from "./length.ts";

/** A `place` is held from setting out, so that `max` is never passed; a `member` has arrived. */
type Joining = { id: string; place: string; member: string; within: number; ticks: number };

const hasRoom = ({ stage }: Turn, entity: Entity) =>
  stage.claims.holdersOf(claimOn(entity, "place")).length < (entity.shape.gathering?.max ?? Number.POSITIVE_INFINITY);

/** Walks to a gathering with room, waits until it has its `min` members, and takes part. */
export const join: NodeKind = {
  build(source, site) {
    const name = site.at("join").idOrTag(source.join as Json);
    const within = source.within === undefined ? null : site.at("within").amount(source.within);
    const length = compileLength(source, site);
    return action<Joining>("join", source, site, {
      posture: "waiting",
      prepare(turn, frame, node, state) {
        const entity = chooseWith(turn, frame, node, name, "gathering", (each) => hasRoom(turn, each));
        if (!entity) return null;
        const joining = {
          id: entity.id,
          place: claimOn(entity, "place"),
          member: claimOn(entity, "member"),
          within: within?.evaluate(turn) ?? entity.shape.radius ?? 0,
          // Staying a tick lets those who were waiting see that it came.
          ticks: Math.max(1, length(turn, state)),
        };
        turn.stage.claim(turn.agent, joining.place, entity);
        return joining;
      },
      stands(turn, { id, place }) {
        const gathering = turn.find(id);
        return gathering?.enabled === true && claimOn(gathering, "place") === place;
      },
      way: { follows: true, goals: (turn, { id }) => [turn.pointOf(id)], within: (detail) => detail.within },
      begin: (turn, { detail }) => turn.stage.claim(turn.agent, detail.member, turn.body(detail.id)),
      perform(turn, state) {
        const { id, member, ticks } = state.detail;
        if (state.until === NEVER) {
          const fewest = turn.stage.entities.get(id)?.shape.gathering?.min ?? 1;
          if (turn.stage.claims.holdersOf(member).length < fewest) return "running";
          state.until = turn.now + ticks;
          state.posture = source.posture ?? "performing";
        }
        return untilDone(turn, state);
      },
      release(turn, { detail, walking }) {
        turn.stage.release(turn.agent, detail.place, detail.id);
        if (walking) return;
        turn.stage.release(turn.agent, detail.member, detail.id);
        turn.context.fire?.("quitAgentEvent");
      },
    });
  },
};
