const LONGEST_QUOTE = 60;
/** Characters of each name that are compared. */
const LONGEST_COMPARED = 48;
/** The most names whose edit distance is computed. With more, a cheaper test picks these. */
const SHORTLIST = 200;
const NAMES_LISTED = 5;

/** A user's text, quoted and shortened for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** The name that `written` is probably a typo for, or undefined when none is close. */
export function nearestName(written: string, names: Iterable<string>): string | undefined {
  const [nearest] = ranked(written, names);
  return nearest?.close ? nearest.name : undefined;
}

/** A stricter test than `nearestName`, for where any name is allowed: `loot` is no typo for `lost`. */
export function isTypoFor(written: string, name: string): boolean {
  const [a, b] = [fold(written), fold(name)];
  if (a[0] !== b[0]) return false;
  if (b.length <= 4) return [...a].sort().join() === [...b].sort().join();
  return editDistance(a, b) <= 1 || (a.length >= 5 && b.length - a.length <= 2 && b.startsWith(a));
}

/** Says that there is no such thing, and what there is: `no job "bakr"; did you mean "baker"?` */
export function unknownName(what: string, written: string, names: Iterable<string>): string {
  const unknown = `no ${what} ${quote(written)}`;
  const candidates = ranked(written, names);
  const [nearest] = candidates;
  if (!nearest) return `${unknown}; none is declared`;
  if (nearest.name !== written && nearest.name.normalize() === written.normalize()) {
    return `${unknown}; one that looks the same has its accents encoded another way, so copy the name from there`;
  }
  if (nearest.close) return `${unknown}; did you mean ${quote(nearest.name)}?`;
  const listed = candidates.slice(0, NAMES_LISTED).map(({ name }) => quote(name));
  const which =
    candidates.length > NAMES_LISTED ? "the nearest are" : listed.length > 1 ? "there are" : "there is only";
  return `${unknown}, and nothing close to it; ${which} ${listed.join(", ")}`;
}

function ranked(written: string, names: Iterable<string>) {
  const target = fold(written);
  return shortlist(written, [...new Set(names)])
    .map((name) => {
      const folded = fold(name);
      const distance = editDistance(target, folded);
      const slips = Math.max(1, Math.floor(Math.max(target.length, folded.length) / 3));
      const isCutShort = target.length >= 4 && folded.startsWith(target);
      return { name, distance, close: (distance <= slips && distance < target.length) || isCutShort };
    })
    .sort((a, b) => Number(b.close) - Number(a.close) || a.distance - b.distance);
}

const fold = (name: string) => name.slice(0, LONGEST_COMPARED).normalize().toLowerCase();

/** One typo leaves both ends of a name intact, so this keeps the names with the least between their matching ends. */
function shortlist(written: string, names: string[]): string[] {
  if (names.length <= SHORTLIST) return names;
  const target = written.toLowerCase();
  const byGap: string[][] = [];
  for (const name of names) {
    const gap = Math.min(gapBetweenEnds(target, name.toLowerCase()), LONGEST_COMPARED);
    byGap[gap] ??= [];
    if (byGap[gap].length < SHORTLIST) byGap[gap].push(name);
  }
  return byGap.flat().slice(0, SHORTLIST);
}

function gapBetweenEnds(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  while (start < shorter && a[start] === b[start]) start++;
  let end = 0;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return Math.max(a.length, b.length) - start - end;
}

/** The Damerau-Levenshtein distance: insertions, deletions, replacements and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  const at = (row: number[], j: number) => row[j] ?? Number.POSITIVE_INFINITY;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replaced = at(previous, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const cost = Math.min(replaced, at(previous, j) + 1, at(row, j - 1) + 1);
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row.push(isSwap ? Math.min(cost, at(twoBack, j - 2) + 1) : cost);
    }
    twoBack = previous;
    previous = row;
  }
  return at(previous, b.length);
}
