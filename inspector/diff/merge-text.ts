import type { Json } from "../../schemas/common.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { equal } from "../../src/core/value.ts";
import { commentsIn } from "../text/comments.ts";
import { editText } from "../text/edit-text.ts";
import { ownersAfter } from "../text/edits.ts";
import { placeComments } from "../text/place-comments.ts";
import { readText, tryRead } from "../text/read-back.ts";
import { editsBetween } from "./differences.ts";
import { type Choose, type Conflict, mergeData } from "./merge-data.ts";

const MAX_ROUNDS = 5;

export interface Merge {
  text: string;
  conflicts: Conflict[];
}

/**
 * A three-way merge of a world's text. The data decides what the result says and what conflicts, so two edits on one
 * line do not collide. A merge of the lines supplies the layout, and is all that unreadable text gets.
 */
export function mergeText(base: string, mine: string, theirs: string, choose: Choose = () => "mine"): Merge {
  if (mine === base || mine === theirs) return { text: theirs, conflicts: [] };
  if (theirs === base) return { text: mine, conflicts: [] };
  const lines = mergeData(base.split("\n"), mine.split("\n"), theirs.split("\n"), choose);
  const joined = (lines.value as string[]).join("\n");
  const [old, ours, others] = [base, mine, theirs].map(tryRead);
  if (old === undefined || ours === undefined || others === undefined)
    return { text: joined, conflicts: lines.conflicts };

  const { value, conflicts } = mergeData(old, ours, others, choose);
  const text = patched(tryRead(joined) === undefined ? mine : joined, value);
  if (text !== undefined) return { text: withCommentEdits(text, base, [mine, theirs]), conflicts };
  return { text: { mine, theirs }[choose("")], conflicts: [{ path: "", mine: ours, theirs: others }] };
}

/**
 * An edit inside an anchor changes its aliases too, which the next round puts right. Undefined if the text cannot be
 * made to say `data`, as when that would exceed a limit on size. The whole world is then one conflict.
 */
function patched(text: string, data: Json): string | undefined {
  let edited = text;
  try {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      if (equal(readText(edited), data)) return edited;
      edited = editText(edited, ...editsBetween(readText(edited), data));
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return undefined;
}

/** Comments never conflict: what either side wrote is kept, and what either side deleted goes. */
function withCommentEdits(merged: string, base: string, sides: string[]): string {
  const wordsIn = (text: string) => new Set(commentsIn(text).map((comment) => comment.text));
  const [old, written] = [wordsIn(base), sides.map(wordsIn)];
  const kept = commentsIn(merged).filter(({ text }) => !old.has(text) || written.every((words) => words.has(text)));
  const present = new Set(kept.map(({ text }) => text));
  const lost = sides.flatMap((side) => {
    const added = commentsIn(side).filter(({ text }) => !old.has(text) && !present.has(text));
    for (const { text } of added) present.add(text);
    return added.length > 0 ? ownersAfter(added, editsBetween(readText(side), readText(merged))) : [];
  });
  return placeComments(merged, [...kept, ...lost]);
}
