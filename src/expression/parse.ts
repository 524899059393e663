import objects, { type ObjectExpression } from "@jsep-plugin/object";
import jsep from "jsep";
import { LIMITS } from "../core/limits.ts";
import { show } from "../core/value.ts";
import { Mistake } from "./term.ts";

jsep.plugins.register(objects);

export type Syntax = jsep.CoreExpression | ObjectExpression;

const HINTS: [RegExp, string][] = [
  [/=>/, "; there are no arrow functions, so write as in filter(list, it > 1)"],
  [/[^=!<>]=[^=]/, "; compare with =="],
  [/\b(and|or|not)\b/, "; write &&, || and !"],
  [/^[\p{L} ,.!?]+$/u, "; text goes in quotes, as in \"'hello'\""],
];

export function parse(source: string): Syntax {
  if (source.length > LIMITS.expressionLength) {
    throw new Mistake(`the expression is longer than the limit of ${LIMITS.expressionLength} characters`);
  }
  let reason = source.trim() ? "it is not one expression" : "it is empty; empty text is written \"''\"";
  try {
    const syntax = jsep(source) as Syntax;
    if (syntax.type !== "Compound") return syntax;
  } catch (error) {
    reason = error instanceof RangeError ? "it nests too deeply" : (error as Error).message;
  }
  const hint = HINTS.find(([pattern]) => pattern.test(source))?.[1] ?? "";
  throw new Mistake(`cannot read ${show(source)}: ${reason}${hint}`);
}

/** `shared.doors["front"]` as ["shared", "doors", "front"], if no part is computed. */
export function dottedName(syntax: Syntax): string[] | undefined {
  if (syntax.type === "Identifier") return [syntax.name];
  if (syntax.type !== "MemberExpression") return undefined;
  const key = writtenKey(syntax);
  const parts = key === undefined ? undefined : dottedName(syntax.object as Syntax);
  return parts && [...parts, key as string];
}

/** `a[b].c` as the name `a`, if it starts with a name, and the accesses that follow. */
export function chainOf(syntax: Syntax): { root: string | undefined; members: jsep.MemberExpression[] } {
  const members: jsep.MemberExpression[] = [];
  let inner = syntax;
  for (; inner.type === "MemberExpression"; inner = inner.object as Syntax) members.unshift(inner);
  return { root: inner.type === "Identifier" ? inner.name : undefined, members };
}

/** The key of `a.b` or `a["b"]`. Undefined if the key is computed at run time. */
export function writtenKey({ computed, property }: jsep.MemberExpression): string | undefined {
  if (!computed) return property.name as string;
  return property.type === "Literal" && typeof property.value === "string" ? property.value : undefined;
}
