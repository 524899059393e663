import type { Json } from "../../schemas/common.ts";
import type { Line as LineDefinition, Text, Utterance } from "../../schemas/talk.ts";
import { own } from "../core/value.ts";
import type { Expr } from "../model/node.ts";
import type { NodeScope, TickContext } from "../model/tick-context.ts";
import type { Site } from "../tree/compile/site.ts";
import { talkState } from "./state.ts";
import { compileText, fill, type Template } from "./text.ts";

export type Line = readonly { when: Expr<boolean> | null; texts: Template[]; isPrivate: boolean }[];

/** Brings `listener` into scope, unless the world has its own key, id or parameter of that name. */
export function withListener(site: Site): Site {
  const { keys, ids } = site.compiler.declared;
  return keys.has("listener") || ids.has("listener") ? site : site.withLocals("listener");
}

export const scopeWithListener = ({ scope }: TickContext, listener: Json): NodeScope => ({
  ...scope,
  locals: { ...scope.locals, listener },
});

export function buildLine(name: string, definition: LineDefinition, outer: Site): Line {
  const site = withListener(outer);
  if (typeof definition === "string")
    return [{ when: null, texts: [compileText(name, definition, site)], isPrivate: false }];
  return definition.map(({ when, text, private: isPrivate = false }, i) => ({
    when: when === undefined ? null : site.at(i, "when").expr(when, Boolean),
    texts: Array.isArray(text)
      ? text.map((each: Text, j) => compileText(name, each, site.at(i, "text", j)))
      : [compileText(name, text, site.at(i, "text"))],
    isPrivate,
  }));
}

/** Compiles the name of a line. One that is known at load is checked then. */
export function lineNamed(written: string, site: Site): string {
  const name = site.fixedName(written);
  site.lookUp("line", name, site.compiler.declared.definition.lines);
  return name;
}

/**
 * Chooses a text from a line's first entry that holds, and fills it in; undefined if none holds. The listener must be
 * in scope. Throws a `Mistake`.
 */
export function pickText(ctx: TickContext, line: string): { utterance: Utterance; isPrivate: boolean } | undefined {
  const entry = ctx.world.lines.get(line)?.find(({ when }) => ctx.passes(when));
  if (!entry) return undefined;
  const state = talkState(ctx);
  const fresh = entry.texts.filter(({ id }) => id !== own(state.lastSaid, line));
  const texts = fresh.length > 0 ? fresh : entry.texts;
  const template = texts[texts.length > 1 ? Math.floor(ctx.draw() * texts.length) : 0] as Template;
  const values = {};
  const text = fill(ctx, template, values);
  state.lastSaid = { ...state.lastSaid, [line]: template.id };
  return { utterance: { line, text, textId: template.id, values }, isPrivate: entry.isPrivate };
}

/** Says a line; false if none of its entries holds. Throws a `Mistake`. */
export function say(ctx: TickContext, line: string, to: string | null, inPrivate = false): boolean {
  const { scope } = ctx;
  ctx.scope = scopeWithListener(ctx, to);
  try {
    const picked = pickText(ctx, line);
    if (picked) ctx.emit({ type: "said", ...picked.utterance, to, private: inPrivate || picked.isPrivate });
    return picked !== undefined;
  } finally {
    ctx.scope = scope;
  }
}
