import type { Json } from "../../../schemas/common.ts";
import { show } from "../../core/value.ts";
import { Mistake } from "../../expression/term.ts";
import { Agent } from "../../model/body.ts";
import { inboxProblem, raise } from "../../model/signals.ts";
import type { Turn } from "../../model/turn.ts";
import type { NodeKind } from "../compile/language.ts";
import { instant } from "./instant.ts";

/** Sends a signal from one agent to another, or to itself. Throws a `Mistake`. */
export function send(turn: Turn, to: string, name: string, data: Json): void {
  const receiver = turn.body(to);
  if (!(receiver instanceof Agent)) throw new Mistake(`${show(to)} is not an agent; use \`emit\` to tell the game`);
  const problem = inboxProblem(receiver);
  if (problem) throw new Mistake(problem);
  raise(turn.stage, receiver, name, data);
}

const emit: NodeKind = {
  build(source, site) {
    const name = site.at("emit").name(source.emit as string);
    const data = site.at("data").values(source.data);
    return instant((turn) => turn.emit({ type: "emitted", name: name.evaluate(turn), data: data.evaluate(turn) }));
  },
};

const signal: NodeKind = {
  build(source, site) {
    const name = site.at("signal").name(source.signal as string);
    const data = site.at("data").values(source.data);
    const to = site.at("to").id(source.to ?? "self");
    return instant((turn) => send(turn, to.evaluate(turn), name.evaluate(turn), data.evaluate(turn)));
  },
};

export const MESSAGE_NODES = { emit, signal };
