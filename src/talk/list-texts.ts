import type { Choice } from "../../schemas/node.ts";
import type { World } from "../../schemas/world.ts";
import { pathTo } from "../core/problems.ts";
import { CHOICE_TEXTS } from "./ask.ts";
import { identified } from "./text.ts";

export interface ListedText {
  id: string;
  text: string;
  /** Where the world first has it. */
  path: string;
}

function* textsOfLines(lines: World["lines"]): Iterable<ListedText> {
  for (const [name, line] of Object.entries(lines)) {
    if (typeof line === "string") yield { ...identified(name, line), path: pathTo("lines", name) };
    else
      for (const [i, { text }] of line.entries())
        for (const each of [text].flat()) yield { ...identified(name, each), path: pathTo("lines", name, i) };
  }
}

/** Reads the trees as they are written, so that one that is only plugged in at run time counts too. */
function* textsOfChoices(part: unknown, path: string): Iterable<ListedText> {
  if (typeof part !== "object" || part === null) return;
  if ("ask" in part && "choices" in part && Array.isArray(part.choices)) {
    for (const [i, { text }] of (part.choices as Choice[]).entries())
      yield { ...identified(CHOICE_TEXTS, text), path: pathTo(path, "choices", i) };
  }
  for (const [key, inner] of Object.entries(part))
    if (key !== "blackboard") yield* textsOfChoices(inner, pathTo(path, Array.isArray(part) ? Number(key) : key));
}

/** Every text of a world that has loaded, once each. */
export function listTexts({ lines, shared: _shared, relations: _relations, map: _map, ...rest }: World): ListedText[] {
  const texts = new Map<string, ListedText>();
  for (const each of [...textsOfLines(lines), ...textsOfChoices(rest, "")])
    if (!texts.has(each.id)) texts.set(each.id, each);
  return [...texts.values()];
}
