import type { CheckedCommand } from "../../schemas/commands.ts";
import { Refusal } from "../core/refusal.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { NOTHING } from "../core/value.ts";
import { asSubject } from "../facts/functions.ts";
import type { Feature } from "../model/feature.ts";
import { findAgent, refuse } from "../model/find.ts";
import type { Stage } from "../model/stage.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { buildSection } from "../tree/compile/routines.ts";
import { instant } from "../tree/nodes/instant.ts";
import { ask } from "./ask.ts";
import { talk } from "./converse.ts";
import { buildLine, lineNamed, say } from "./lines.ts";
import { type TalkState, talkState } from "./state.ts";

/** Says a line, to someone or to nobody. It fails if none of the line's entries holds. */
const sayNode: NodeKind = {
  build(source, site) {
    const line = lineNamed(source.say as string, site.at("say"));
    const to = site.at("to").expr(source.to ?? null, asSubject);
    return instant((ctx) => say(ctx, line, to.evaluate(ctx), source.private));
  },
};

function answer(stage: Stage, { agent: id, body }: CheckedCommand<"answer">): undefined {
  const { player, choice } = body;
  const agent = findAgent(stage, id);
  const state = talkState(agent);
  const { question } = state;
  const isOpen = question?.to === player && state.answer === null && stage.entities.has(player);
  // One message for every case, so that a player cannot learn that another is being asked.
  if (!isOpen || (body.question ?? question.id) !== question.id)
    throw new Refusal("conflict", `${quote(id)} has no such question open for ${quote(player)}`);
  const offered = question.choices.map((each) => each.id);
  if (!offered.includes(choice)) refuse("choice", unknownName("choice on offer called", choice, offered));
  state.answer = choice;
  stage.emit(agent, { type: "answered", question: question.id, line: question.line, to: player, choice });
  stage.wake(agent);
}

/** Lines that agents say, questions that they put to players, and talks between two agents. */
export const TALK = {
  agent: {
    blank: { lastSaid: NOTHING, question: null, answer: null, conversation: null },
    create: null,
    checkpoint: null,
    save: null,
    // An edit to the length of a tick stops every step, so no conversation has ticks to convert.
    migrate: ({ lastSaid, question, answer, conversation }) => ({ lastSaid, question, answer, conversation }),
    travel: null,
    frozen: null,
    view(view, { state }) {
      if (state.question && state.answer === null) view.question = state.question;
    },
  },
  scene: null,
  entity: null,
  systems: [],
  compile(root) {
    const lines = buildSection(root.at("lines"), root.compiler.declared.definition.lines, buildLine);
    return { world: { lines: new Map(Object.entries(lines)) } };
  },
  nodes: { say: sayNode, ask, talk },
  commands: { answer },
} satisfies Feature<TalkState>;
