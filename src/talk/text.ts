import type { Json, JsonObject } from "../../schemas/common.ts";
import type { Text } from "../../schemas/talk.ts";
import { fingerprint } from "../core/hash.ts";
import { quote } from "../core/suggest.ts";
import { put } from "../core/value.ts";
import { asData, expected } from "../expression/convert.ts";
import type { Expr } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Site } from "../tree/compile/site.ts";
import { BRACES } from "./braces.ts";

/** A text, compiled. */
export interface Template {
  readonly id: string;
  readonly parts: readonly (string | Expr)[];
}

/** A text with its id. Unless it is given one, the id comes from its wording, so moving the text does not change it. */
export const identified = (group: string, text: Text): { id: string; text: string } =>
  typeof text === "string" ? { id: `${group}.${fingerprint(text)}`, text } : text;

const asWord = (value: Json): Json =>
  typeof value === "object" && value !== null ? expected("text or a number to say", value) : value;

export function compileText(group: string, written: Text, site: Site): Template {
  const { id, text } = identified(group, written);
  const { texts } = site.compiler;
  const first = texts.get(id) ?? text;
  if (first !== text) site.at("id").error(`${quote(id)} is already the id of the text ${quote(first)}; choose another`);
  texts.set(id, first);
  const parts = text.split(BRACES).map((part, i) => {
    if (i % 2 === 0) return part;
    if (part === "{{" || part === "}}") return part.slice(1);
    if (part.length > 1) return site.expr(part.slice(1, -1).trim(), asWord);
    site.error(`a ${part} has no partner; write ${part}${part} for the brace itself`);
    return part;
  });
  return { id, parts };
}

/** Fills in a text, and notes in `values` what each expression came to. What is filled in is never read again. */
export function fill(ctx: TickContext, { parts }: Template, values: JsonObject): string {
  const words = parts.map((part) => {
    if (typeof part === "string") return part;
    const value = part.evaluate(ctx);
    put(values, part.text, value);
    return value ?? "";
  });
  asData(values);
  return asData(words.join("")) as string;
}
