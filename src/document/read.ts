import { readJson } from "./read-json.ts";
import { readYaml } from "./read-yaml.ts";
import { Source } from "./source.ts";
import { type Format, formatOf, textOf } from "./text.ts";

/**
 * Reads JSON or YAML, as people save them, into plain JSON data. With no `format`, the text decides.
 * Throws a `Refusal` that names the line, the column and the fix.
 */
export function readDocument(input: string | Uint8Array, format?: Format): unknown {
  const source = new Source(textOf(input));
  if (!/\S/.test(source.text)) throw source.refusal(0, "the document is empty; write {} for one with nothing in it");
  return (format ?? formatOf(source.text)) === "json" ? readJson(source) : readYaml(source);
}
