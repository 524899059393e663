import { equal, own } from "./value.ts";
/**
 * Carries the edits between two versions of a document over to values that may have changed at run time. Where both
 * have changed a key, `winner` says which stands.
 */
export function threeWay<T>(
  now: Readonly<Record<string, T>>,
  before: typeof now,
  after: typeof now,
  winner: "edit" | "runTime",
): Record<string, T> {
  const merged = new Map(Object.entries(now));
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [was, is] = [own(before, key), own(after, key)];
    if (equal(was, is) || (winner === "runTime" && !equal(own(now, key), was))) continue;
    if (is === undefined) merged.delete(key);
    else merged.set(key, is);
  }
  return Object.fromEntries(merged);
}
