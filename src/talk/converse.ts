import type { Json } from "../../schemas/common.ts";
import { action } from "../action/action.ts";
import { quote } from "../core/suggest.ts";
import { Mistake } from "../expression/term.ts";
import { asSubject } from "../facts/functions.ts";
import { tell } from "../facts/spread.ts";
import { offerFromTree } from "../interrupt/offer.ts";
import type { Agent } from "../model/body.ts";
import type { Logic, Node, Status } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import { faceTowards } from "../movement/walk.ts";
import { buildNode, nodeOf } from "../tree/compile/build.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { tick } from "../tree/interpreter.ts";
import { lineNamed, say } from "./lines.ts";
import { type Conversation, talkState } from "./state.ts";

const DEFAULT_TURN = 2;
const DEFAULT_DISTANCE = 1.5;
/** A local that no world can write, through which the walk finds the partner. */
const PARTNER = "#partner";

/** Only the host walks. The guest waits for it, and speaks second. */
type Meeting = { isWalking: boolean };

const ownSide = (ctx: TickContext) => ctx.state.conversation as Conversation;

/** The partner's side, once the partner has joined. */
const sideOf = ({ state }: TickContext, partner: Agent | undefined): Conversation | undefined =>
  partner?.state.conversation?.partner === state.id ? partner.state.conversation : undefined;

/** The partner, while it is in the talk or has an invitation that it has yet to take up. */
function partnerOf(ctx: TickContext): Agent | undefined {
  const { partner: id, since } = ownSide(ctx);
  ctx.watch(id);
  const partner = ctx.stage.agent(id);
  if (!partner || partner.state.pause) return undefined;
  if (sideOf(ctx, partner)) return partner;
  const isInvited =
    since === ctx.tick || (partner.state.interrupt?.source === ctx.state.id && !partner.state.conversation);
  // Nothing announces that an invitation has lapsed.
  if (isInvited) ctx.wakeIn(1);
  return isInvited ? partner : undefined;
}

/** Says the agent's next line and hands the turn over. When neither has a line left, they swap facts and part. */
function takeTurn(ctx: TickContext, partner: Agent, lines: readonly string[], ticks: number): void {
  const { stage, agent } = ctx;
  const [mine, theirs] = [ownSide(ctx), sideOf(ctx, partner) as Conversation];
  faceTowards(stage, agent, stage.positionOf(partner));
  faceTowards(stage, partner, stage.positionOf(agent));
  mine.turnAt = null;
  stage.wake(partner);
  if (mine.linesLeft + theirs.linesLeft > 0) {
    const spoke = mine.linesLeft > 0 && say(ctx, lines.at(-mine.linesLeft--) as string, partner.id);
    theirs.turnAt = ctx.tick + (spoke ? ticks : 0);
    return;
  }
  tell(stage, agent, partner);
  tell(stage, partner, agent);
  mine.endsAt = ctx.tick + 1;
  theirs.endsAt = mine.endsAt;
}

function converse(ctx: TickContext, lines: readonly string[], turn: number): Status {
  const mine = ownSide(ctx);
  if (mine.endsAt === null) {
    const partner = partnerOf(ctx);
    if (!partner) return "failure";
    const isTurn = sideOf(ctx, partner) && mine.turnAt !== null && ctx.reachedInScene(mine.turnAt);
    if (isTurn) takeTurn(ctx, partner, lines, turn);
  }
  return mine.endsAt !== null && ctx.reachedInScene(mine.endsAt) ? "success" : "running";
}

/**
 * One side of a talk between two agents. The host offers the interrupt `invite` and walks up, and the guest's handler
 * has a `talk` of its own. They take turns at their `lines`, tell each other their facts, and succeed on the same tick.
 * If either stops, the other fails.
 */
export const talk: NodeKind = {
  build(source, site): Logic<Meeting> {
    const other = site.at("talk").expr(source.talk as Json, asSubject);
    const lines = (source.lines ?? []).map((line, i) => lineNamed(line, site.at("lines", i)));
    const turn = site.at("for").ticks(source.for ?? DEFAULT_TURN);
    const invite = source.invite === undefined ? undefined : site.at("invite").fixedName(source.invite);
    if (invite) site.at("invite").lookUp("interrupt kind", invite, site.compiler.declared.definition.interrupts.kinds);

    const { name, within = DEFAULT_DISTANCE, speed } = source;
    const walk = buildNode({ chase: PARTNER, name: "meet", within, ...(speed && { speed }) }, site.withLocals(PARTNER));
    const speaking = action<number>("talk", source, site, {
      posture: "performing",
      prepare: (ctx) => turn.evaluate(ctx),
      perform: (ctx, { detail }) => converse(ctx, lines, detail),
    });
    const children: [Node, Node] = [walk, nodeOf("turns", speaking, site, { name })];

    function meet(ctx: TickContext): Meeting | null {
      const { stage, agent } = ctx;
      const id = other.evaluate(ctx);
      const body = id === null ? undefined : ctx.find(id);
      if (!body) return null;
      const partner = stage.agent(body.id);
      if (!partner || partner === agent) throw new Mistake(`${quote(body.id)} is not another agent; use \`say\``);
      const isHost = !sideOf(ctx, partner);
      if (ctx.state.conversation || (isHost && (!invite || partner.state.conversation))) return null;
      if (isHost && !offerFromTree(stage, partner, { kind: invite as string, source: agent.id, target: agent.id }))
        return null;
      talkState(ctx).conversation = {
        partner: partner.id,
        since: ctx.tick,
        linesLeft: lines.length,
        turnAt: null,
        endsAt: null,
      };
      stage.wake(partner);
      return { isWalking: isHost };
    }

    return {
      children,
      start: (ctx, node) => ctx.attempt(node.path, () => meet(ctx)) ?? null,
      enter(ctx) {
        ctx.scope = { ...ctx.scope, locals: { ...ctx.scope.locals, [PARTNER]: ownSide(ctx).partner } };
      },
      run(ctx, frame) {
        if (frame.state.isWalking) {
          if (!partnerOf(ctx)) return "failure";
          const status = tick(ctx, frame, walk, 0);
          if (status !== "success") return status;
          frame.state.isWalking = false;
          ownSide(ctx).turnAt = ctx.tick;
        }
        return tick(ctx, frame, children[1], 1);
      },
      end(ctx) {
        talkState(ctx).conversation = null;
        ctx.stage.changed(ctx.agent);
      },
    };
  },
};
