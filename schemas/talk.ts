import { z } from "zod";
import { LIMITS } from "../src/core/limits.ts";
import { Expression, Name, named, Values } from "./common.ts";

const Words = z.string().max(LIMITS.textLength).describe("{expression} is filled in; {{ and }} are braces.");

export const Text = z.union([
  Words,
  z.strictObject({ id: Name.describe("For translators. It survives a change of wording."), text: Words }),
]);
export type Text = z.infer<typeof Text>;

const LineEntry = z.strictObject({
  when: Expression.optional(),
  text: z.union([Text, z.array(Text).min(1).max(LIMITS.texts)]).describe("One text, or a list to choose from."),
  private: z.boolean().optional().describe("Of tokens, only the listener's sees it said."),
});

export const Line = z.union([Words, z.array(LineEntry).min(1).max(LIMITS.texts)]);
export type Line = z.infer<typeof Line>;

export const Answer = z.strictObject({
  player: Name,
  choice: Name,
  question: z.int().optional().describe("The question's `id`. The answer is refused if another is open by now."),
});

const text = z.string();

/** What `said` and `asked` share. */
export const Utterance = z.object({
  line: text,
  text,
  textId: text.describe("By which a game finds a translation."),
  values: Values.describe("What each {expression} came to, for filling in a translation."),
});
export type Utterance = z.infer<typeof Utterance>;

export const Question = Utterance.extend({
  id: z.int(),
  to: text,
  choices: z.array(z.object({ id: text, text })),
  choiceTextIds: named(text).describe("By choice."),
}).meta({ id: "Question" });
export type Question = z.infer<typeof Question>;
