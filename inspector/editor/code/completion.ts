import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import { formatOf } from "../../../src/document/text.ts";
import type { Keys } from "../../text/data.ts";
import { inline } from "../../text/print.ts";
import { entriesAround } from "../../text/yaml-entries.ts";
import { schemaSpelling } from "../as-written.ts";
import type { Editor } from "../editor.ts";
import { alternativesOf, childSchemas, WORLD } from "../schema.ts";
import { suggestionsFor } from "../suggestions.ts";

const WORD = /[\p{L}\p{N}_.]*$/u;
/** Stands for the word that is being typed, so that the text before that word parses. */
const PLACEHOLDER = "placeholder";

/** Offers the schema's keys where a key goes, and its choices and the world's own names where a value goes. */
export const completeFromSchema =
  (editor: Editor): CompletionSource =>
  (context) => {
    const word = context.matchBefore(WORD);
    if (!word || (word.text === "" && !context.explicit)) return null;
    const options = completionsAfter(context.state.sliceDoc(0, word.from), editor);
    return { from: word.from, options, validFor: /^[\p{L}\p{N}_.]*$/u };
  };

/** What may follow `before`, which is a world's text up to the start of a word. */
export function completionsAfter(before: string, editor: Pick<Editor, "draft" | "sceneIds">): Completion[] {
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (/(?:^|\s)(?:#|\/\/)/.test(line)) return [];
  const isJson = formatOf(before) === "json";
  const quote = /["']$/.exec(line)?.[0] ?? "";
  const opensEntry = !isJson && /^[\s-]*$/.test(line);
  const text = `${before}${PLACEHOLDER}${quote}${opensEntry ? ": 0" : ""}`;
  const found = entriesAround(text, before.length).at(-1);
  if (!found) return [];

  const isKey = found.keys.at(-1) === PLACEHOLDER;
  const keys: Keys = isKey ? found.keys.slice(0, -1) : found.keys;
  const schemas = keys
    .reduce((outer, key) => childSchemas(outer, typeof key === "string" ? schemaSpelling(key) : key), [WORLD])
    .flatMap(alternativesOf);

  const properties = isKey ? schemas.flatMap((schema) => Object.entries(schema.properties ?? {})) : [];
  if (properties.length > 0) {
    const written = found.parent.entries.map(({ key }) => key);
    return [...new Map(properties)]
      .filter(([key]) => !written.includes(key))
      .map(([label, { description }]) => ({
        label,
        detail: description?.replaceAll("`", ""),
        apply: quote ? label : `${label}: `,
      }));
  }
  if (isKey && typeof keys.at(-1) !== "number") return [];
  const choices = schemas.flatMap((schema) => (schema.type === "boolean" ? ["true", "false"] : (schema.enum ?? [])));
  const names = suggestionsFor(editor, keys).map((label) => ({ label, apply: quote ? label : inline(label) }));
  return [...choices.map((label) => ({ label })), ...names];
}
