import { diffLines } from "diff";

export const lineStart = (text: string, offset: number) => (offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1);

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end === -1 ? text.length : end;
}

export const columnOf = (text: string, offset: number) => offset - lineStart(text, offset);

export const opensLine = (text: string, offset: number) => text.slice(lineStart(text, offset), offset).trim() === "";

export const splice = (text: string, from: number, to: number, put = "") => text.slice(0, from) + put + text.slice(to);

export interface Splice {
  from: number;
  to: number;
  insert: string;
}

/** The smallest single splice that turns `before` into `after`. */
export function spliceBetween(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** A splice for each run of lines that differ, or a single splice if very many do. */
export function splicesBetween(before: string, after: string): Splice[] {
  const runs = diffLines(before, after, { maxEditLength: 200 });
  if (!runs) return [spliceBetween(before, after)];
  let offset = 0;
  return runs.flatMap(({ added, removed, value }, index) => {
    const start = offset;
    if (!added) offset += value.length;
    const next = runs[index + 1];
    if (added ? runs[index - 1]?.removed : !removed) return [];
    const { from, to, insert } = added ? spliceBetween("", value) : spliceBetween(value, next?.added ? next.value : "");
    return { from: start + from, to: start + to, insert };
  });
}

/** The splices' offsets all refer to the original text. */
export function applySplices(text: string, splices: Splice[]): string {
  let [result, done] = ["", 0];
  for (const { from, to, insert } of splices.toSorted((a, b) => a.from - b.from)) {
    result += text.slice(done, from) + insert;
    done = Math.max(done, to);
  }
  return result + text.slice(done);
}
