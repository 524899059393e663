import type { Json } from "../../schemas/common.ts";
import { readDocument } from "../../src/document/read.ts";
import { textOf } from "../../src/document/text.ts";
import { block } from "./print.ts";

/** JSON of more characters than this is not converted, since the YAML would be slow to edit. */
const MAX_CONVERTED_LENGTH = 200_000;
const NUMBERS_ON_LINES = /\[\n[\s\d.,e+-]+\]/g;

/** A world sent by a program is JSON on one line, and is reformatted for reading. Any other text keeps its layout. */
export function formatSource(source: string): string {
  const text = textOf(source);
  if (text.trim().includes("\n")) return text;
  try {
    const world = JSON.parse(text);
    return `${(text.length <= MAX_CONVERTED_LENGTH && asYaml(world)) || asJson(world)}\n`;
  } catch {
    return text;
  }
}

/** Undefined if the result would exceed the size limit on YAML, which JSON does not have. */
function asYaml(world: Json): string | undefined {
  try {
    const yaml = block(world);
    readDocument(yaml);
    return yaml;
  } catch {
    return undefined;
  }
}

const asJson = (world: Json) =>
  JSON.stringify(world, null, 2).replace(NUMBERS_ON_LINES, (list) => list.replace(/\s/g, ""));
