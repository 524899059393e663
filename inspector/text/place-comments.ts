import { grouped } from "../../src/core/value.ts";
import { formatOf } from "../../src/document/text.ts";
import { type Comment, commentsIn, ownerOfLine } from "./comments.ts";
import { type Keys, pathOf } from "./data.ts";
import { applySplices, columnOf, lineEnd, lineStart, opensLine, type Splice } from "./lines.ts";
import { readsAs, readText } from "./read-back.ts";
import { entriesAlong, entryAt } from "./yaml-entries.ts";
import { unfold } from "./yaml-splices.ts";

/**
 * Gives a text exactly the comments that are wanted, each at its owner. Comments that are already in place are left
 * alone. Where an owner is not written out in the text, its nearest ancestor takes the comment.
 */
export function placeComments(text: string, comments: Comment[]): string {
  const wanted = comments.map((comment) => ({
    ...comment,
    owner: entriesAlong(text, comment.owner).at(-1)?.keys ?? [],
  }));
  const { missing, stray } = compare(commentsIn(text), wanted);
  if (missing.length === 0 && stray.length === 0) return text;

  const data = readText(text);
  const unfolded = missing.reduce<string | undefined>(
    (found, { owner }) => found ?? unfoldAround(text, owner),
    undefined,
  );
  if (unfolded !== undefined && readsAs(unfolded, data)) return placeComments(unfolded, wanted);

  const cleared = applySplices(
    text,
    stray.map((comment) => removalOf(text, comment)),
  );
  const taken = new Set(commentsIn(cleared).map(({ offset }) => lineStart(cleared, offset)));
  const byOwner = [...grouped(missing.map((comment) => [pathOf(comment.owner), comment])).values()];
  const write = (mayTrail: (start: number) => boolean) =>
    applySplices(
      cleared,
      byOwner.flatMap((owned) => insertionsOf(cleared, owned, mayTrail)),
    );
  const placed = write((start) => !taken.has(lineStart(cleared, start)));
  // The end of a line may be in the middle of a string of several lines.
  return readsAs(placed, data) ? placed : write(() => false);
}

/** A loose comment is in place wherever it stands. */
function compare(present: Comment[], wanted: Comment[]): { missing: Comment[]; stray: Comment[] } {
  const unmatched = grouped(present.map((comment) => [comment.text, comment]));
  const take = ({ text, owner, position }: Comment) => {
    const alike = unmatched.get(text) ?? [];
    const isOwned = (other: Comment) => other.position !== "loose" && pathOf(other.owner) === pathOf(owner);
    const index = alike.findIndex((other) => position === "loose" || isOwned(other));
    return index !== -1 && alike.splice(index, 1);
  };
  const missing = wanted
    .filter((comment) => comment.position === "loose" || !take(comment))
    .filter((comment) => comment.position !== "loose" || !take(comment));
  return { missing, stray: [...unmatched.values()].flat() };
}

/** An entry between YAML's brackets has no line of its own for a comment, so the outermost brackets are unfolded. */
function unfoldAround(text: string, owner: Keys): string | undefined {
  const path = entriesAlong(text, owner);
  const outermost = path.find(({ parent }) => parent.isFlow);
  if (formatOf(text) === "json" || !outermost || opensLine(text, path.at(-1)?.entry.start ?? 0)) return undefined;
  return unfold(text, outermost.keys.slice(0, -1));
}

function removalOf(text: string, { offset, text: comment }: Comment): Splice {
  const [start, end] = [lineStart(text, offset), offset + comment.length];
  if (opensLine(text, offset) && text[end] === "\n") return { from: start, to: end + 1, insert: "" };
  return { from: start + text.slice(start, offset).trimEnd().length, to: end, insert: "" };
}

/** For the comments of one owner. */
function insertionsOf(text: string, comments: Comment[], mayTrail: (start: number) => boolean): Splice[] {
  const { owner } = comments[0] as Comment;
  const start = entryAt(text, owner)?.start ?? 0;
  const ownsLine = owner.length > 0 && pathOf(ownerOfLine(text, start) ?? []) === pathOf(owner);
  const trailing = ownsLine && mayTrail(start) ? comments.find(({ position }) => position === "trailing") : undefined;

  const isFirstOnLine = opensLine(text, start);
  const newLine = `\n${isFirstOnLine ? text.slice(lineStart(text, start), start) : " ".repeat(columnOf(text, start))}`;
  const above = comments.filter((comment) => comment !== trailing).map((comment) => comment.text + newLine);
  const insert = (above.length > 0 && !isFirstOnLine ? newLine : "") + above.join("");
  const end = lineEnd(text, start);
  return [
    { from: start, to: start, insert },
    ...(trailing ? [{ from: end, to: end, insert: ` ${trailing.text}` }] : []),
  ];
}
