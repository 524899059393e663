import type { Json } from "../../schemas/common.ts";
import type { Choice as ChoiceDefinition } from "../../schemas/node.ts";
import type { Question } from "../../schemas/talk.ts";
import { action } from "../action/action.ts";
import { quote } from "../core/suggest.ts";
import { asId } from "../expression/convert.ts";
import { Mistake } from "../expression/term.ts";
import type { Expr, Logic, Node } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import { buildNode, nodeOf } from "../tree/compile/build.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import type { Site } from "../tree/compile/site.ts";
import { tick } from "../tree/interpreter.ts";
import { lineNamed, pickText, scopeWithListener, withListener } from "./lines.ts";
import { talkState } from "./state.ts";
import { compileText, fill, type Template } from "./text.ts";

/** Starts the ids of the texts of choices, as a line's name does for its own. */
export const CHOICE_TEXTS = "choice";

interface Choice {
  readonly id: string;
  readonly when: Expr<boolean> | null;
  readonly text: Template;
  readonly sequel: Node;
}

function buildChoices(definitions: readonly ChoiceDefinition[], list: Site): Choice[] {
  if (definitions.length === 0) list.error("`ask` needs `choices`, each with an `id` and a `text`");
  return definitions.map(({ id, when, text, do: sequel = [] }, i) => {
    const site = list.at(i);
    if (definitions.findIndex((each) => each.id === id) < i)
      site.at("id").error(`${quote(id)} is already the id of a choice; ids must differ`);
    return {
      id,
      when: when === undefined ? null : site.at("when").expr(when, Boolean),
      text: compileText(CHOICE_TEXTS, text, site.at("text")),
      // A list has no name of its own, so `why` shows it under the choice's.
      sequel: Object.assign(buildNode(sequel, site.at("do")), Array.isArray(sequel) && { name: id }),
    };
  });
}

/** Null if the line has nothing to say, or no choice is on offer. */
function questionFor(ctx: TickContext, to: string, line: string, all: readonly Choice[]): Question | null {
  const offered = all.filter(({ when }) => ctx.passes(when));
  const utterance = offered.length > 0 && pickText(ctx, line)?.utterance;
  if (!utterance) return null;
  return {
    ...utterance,
    id: ctx.stage.events.seq,
    to,
    choices: offered.map(({ id, text }) => ({ id, text: fill(ctx, text, utterance.values) })),
    choiceTextIds: Object.fromEntries(offered.map(({ id, text }) => [id, text.id])),
  };
}

/** `child` is 0 while the question is open, and then the number of the choice that was made. */
type Asking = { to: string; child: number };

/**
 * Puts a question to a player, waits for the `answer` command, and runs the chosen `do`, whose result is its own. It
 * fails if the player leaves before answering.
 */
export const ask: NodeKind = {
  build(source, outer): Logic<Asking> {
    const site = withListener(outer);
    const line = lineNamed(source.ask as string, site.at("ask"));
    const listener = outer.at("to").expr((source.to ?? "interrupt.source") as Json, asId);
    const choices = buildChoices(source.choices ?? [], site.at("choices"));

    const waiting = action<{ to: string; serial: number }>("ask", source, site, {
      posture: "performing",
      prepare(ctx) {
        const to = ctx.scope.locals.listener as string;
        const player = ctx.find(to);
        if (player && !ctx.entity(to)?.shape.player) throw new Mistake(`${quote(to)} is not a player; use \`say\``);
        if (ctx.state.question) throw new Mistake("the agent already has a question open; ask one at a time");
        const question = player && questionFor(ctx, to, line, choices);
        if (!question) return null;
        Object.assign(talkState(ctx), { question, answer: null });
        return { to, serial: player.state.serial };
      },
      begin: (ctx) => ctx.emit({ type: "asked", ...(ctx.state.question as Question) }),
      perform(ctx, { detail: { to, serial } }) {
        if (ctx.state.answer !== null) return "success";
        const player = ctx.entity(to);
        return player?.shape.player && player.state.serial === serial ? "running" : "failure";
      },
      release(ctx) {
        talkState(ctx).question = null;
      },
    });
    const children = [nodeOf("question", waiting, site, { name: source.name }), ...choices.map(({ sequel }) => sequel)];

    return {
      children,
      start(ctx) {
        const to = ctx.evaluate(listener);
        return to === undefined ? null : { to, child: 0 };
      },
      enter(ctx, { to }) {
        ctx.scope = scopeWithListener(ctx, to);
      },
      run(ctx, frame) {
        const { state } = frame;
        if (state.child === 0) {
          const status = tick(ctx, frame, children[0] as Node, 0);
          if (status !== "success") return status;
          state.child = 1 + choices.findIndex(({ id }) => id === ctx.state.answer);
        }
        return tick(ctx, frame, children[state.child] as Node, state.child);
      },
    };
  },
};
