// Edits readable JSON or YAML, and leaves the rest as its author wrote it. Every result is read back and checked.
import { isAlias } from "yaml";
import type { Json } from "../../schemas/common.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { formatOf } from "../../src/document/text.ts";
import { commentsIn } from "./comments.ts";
import { listOf, valueAt } from "./data.ts";
import {
  type BasicEdit,
  basicEditsOf,
  destinationOf,
  type Edit,
  editData,
  isTransfer,
  ownersAfter,
  type Transfer,
  wrapInList,
} from "./edits.ts";
import * as json from "./json-splices.ts";
import { applySplices, spliceBetween } from "./lines.ts";
import { placeComments } from "./place-comments.ts";
import { readsAs, readText } from "./read-back.ts";
import { handOverAnchors } from "./yaml-anchors.ts";
import { entryAt } from "./yaml-entries.ts";
import * as yaml from "./yaml-splices.ts";

/** Makes the edits in order. Each comment stays with the entry that it is about. */
export function editText(text: string, ...edits: Edit[]): string {
  return editInOnePass(text, edits) ?? edits.reduce(editOnce, text);
}

/** A rename may change hundreds of separate values, and parsing the text again after each would take seconds. */
function editInOnePass(text: string, edits: Edit[]): string | undefined {
  if (edits.length < 2 || !edits.every((edit) => edit.type === "set" || edit.type === "rename")) return undefined;
  const meant = edits.reduce(editData, readText(text));
  // An alias is left to change along with its anchor.
  const written = edits.filter(({ type, at }) => type === "rename" || !isAlias(entryAt(text, at)?.node));
  const edited = applySplices(
    text,
    written.map((edit) => spliceBetween(text, spliced(text, edit as BasicEdit) ?? text)),
  );
  return readsAs(edited, meant) ? withCommentsOf(text, edits, edited) : undefined;
}

function editOnce(text: string, edit: Edit): string {
  const data = readText(text);
  // Setting a value to what it already is would only break the link to an anchor.
  if (!isTransfer(edit) && readsAs(text, editData(data, edit))) return text;
  const parentKeys = edit.at.slice(0, -1);
  const parent = valueAt(data, parentKeys);
  if (edit.type === "insert" && !Array.isArray(parent) && listOf(parent).length > 0) {
    return editText(text, wrapInList(parentKeys), edit);
  }
  return withCommentsOf(text, [edit], isTransfer(edit) ? transfer(text, edit) : change(text, edit));
}

const withCommentsOf = (original: string, edits: Edit[], edited: string) =>
  placeComments(edited, ownersAfter(commentsIn(original), edits));

function transfer(text: string, edit: Transfer): string {
  const data = readText(text);
  const steps = basicEditsOf(data, edit);
  const source = formatOf(text) === "yaml" ? yaml.sourceOf(text, edit.at) : undefined;
  // A second anchor of the same name would capture the aliases that follow it.
  const canPaste = source !== undefined && !(edit.type === "copy" && /&[^&\s]/.test(source));
  const withLayout = (edited: string | undefined) =>
    canPaste && edited !== undefined ? yaml.paste(edited, destinationOf(edit), source) : undefined;

  // Only the end result is checked at first, since an anchor in transit leaves its aliases dangling.
  const direct = withLayout(steps.reduce<string | undefined>((edited, step) => edited && spliced(edited, step), text));
  if (readsAs(direct, editData(data, edit))) return direct;

  const reprinted = steps.reduce(change, text);
  const pasted = withLayout(reprinted);
  return readsAs(pasted, readText(reprinted)) ? pasted : reprinted;
}

/** Where the smallest splice does not read back as meant, ever more of the text around the edit is printed anew. */
function change(text: string, edit: BasicEdit): string {
  const meant = editData(readText(text), edit);
  // Only this much is compared, since an edit inside an anchor rightly reaches the anchor's aliases too.
  const scope = edit.type === "set" ? edit.at : edit.at.slice(0, -1);
  const reprints = Array.from({ length: scope.length + 1 }, (_, up): BasicEdit => {
    const at = scope.slice(0, scope.length - up);
    return { type: "set", at, value: valueAt(meant, at) as Json };
  });
  for (const attempt of edit.type === "set" ? reprints : [edit, ...reprints]) {
    const mayDropAnchors = formatOf(text) === "yaml" && (attempt.type === "set" || attempt.type === "remove");
    const edited = spliced(
      mayDropAnchors ? handOverAnchors(text, attempt.at, attempt.type === "remove") : text,
      attempt,
    );
    if (readsAs(edited, meant, scope)) return edited;
  }
  throw new Refusal("invalid", "that edit would leave the file unreadable; make it in the text");
}

function spliced(text: string, edit: BasicEdit): string | undefined {
  const splices = formatOf(text) === "json" ? json : yaml;
  if (edit.type === "remove") return splices.remove(text, edit.at);
  if (edit.type === "rename") return splices.rename(text, edit.at, edit.name);
  return splices[edit.type](text, edit.at, edit.value);
}
