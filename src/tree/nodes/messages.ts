import type { Json } from "../../../schemas/common.ts";
import { show } from "../../core/value.ts";
import { asIds } from "../../expression/convert.ts";
import { Mistake } from "../../expression/term.ts";
import { Agent } from "../../model/body.ts";
import type { Expr, Logic } from "../../model/node.ts";
import { inboxProblem, raiseSignal } from "../../model/signals.ts";
import type { TickContext } from "../../model/tick-context.ts";
import type { NodeKind } from "../compile/language.ts";
import { instant } from "./instant.ts";

/** Sends a signal from one agent to another, or to itself. Throws a `Mistake`. */
export function send(ctx: TickContext, to: string, name: string, data: Json): void {
  const receiver = ctx.body(to);
  if (!(receiver instanceof Agent)) throw new Mistake(`${show(to)} is not an agent; use \`emit\` to tell the game`);
  const problem = inboxProblem(receiver);
  if (problem) throw new Mistake(problem);
  raiseSignal(ctx.stage, receiver, name, data);
}

const emit: NodeKind = {
  build(source, site) {
    const name = site.at("emit").name(source.emit as string);
    const data = site.at("data").values(source.data);
    return instant((ctx) => ctx.emit({ type: "emitted", name: name.evaluate(ctx), data: data.evaluate(ctx) }));
  },
};

export interface SendsSignal extends Logic {
  readonly signal: Expr<string>;
}

const signal: NodeKind = {
  build(source, site): SendsSignal {
    const name = site.at("signal").name(source.signal as string);
    const data = site.at("data").values(source.data);
    const to = site.at("to").expr(source.to ?? "self", asIds);
    const logic = instant((ctx) => {
      const [ids, called, values] = [to.evaluate(ctx), name.evaluate(ctx), data.evaluate(ctx)];
      ctx.steps += ids.length >> 1;
      for (const id of ids) send(ctx, id, called, values);
    });
    return { ...logic, signal: name };
  },
};

export const MESSAGE_NODES = { emit, signal };
