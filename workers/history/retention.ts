import { HOST_LIMITS } from "../core/limits.ts";
import type { OpenSegment } from "../storage/history-format.ts";
import type { HistoryStore } from "../storage/history-store.ts";

/** Characters that are searched for a player's id. Older history is taken to name the player. */
const SEARCHED = 64_000_000;

/** A running scene's earliest moment moves on while a client asks for it, so a little more is kept than is promised. */
export const withGrace = (keep: number) => keep * 1.01;

export const bytesOf = (segments: readonly OpenSegment[]): number =>
  segments.reduce((sum, { bytes }) => sum + bytes, 0);

/** Drops the oldest closed segments, until the rest are recent enough and fit in the limits. */
export function prune(store: HistoryStore, open: OpenSegment, keep: number): void {
  const all = [...store.segments, open];
  let bytes = bytesOf(all);
  let count = 0;
  for (const segment of store.segments) {
    const isRecent = (all[count + 1] as OpenSegment).lived >= open.lived - withGrace(keep);
    if (isRecent && bytes <= HOST_LIMITS.historyBytes && all.length - count <= HOST_LIMITS.keyframes) break;
    bytes -= segment.bytes;
    count++;
  }
  store.dropOldest(count);
}

/** Finds any of the ids in JSON, even in the middle of a sentence, but not as part of a longer word. */
export function patternOf(ids: readonly string[]): RegExp {
  const escaped = ids.map((id) =>
    JSON.stringify(id)
      .slice(1, -1)
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  );
  // JSON's escape for a new line or a tab ends in a letter.
  return new RegExp(`(?<!(?<!\\\\)[A-Za-z0-9])(?:${escaped.join("|")})(?![A-Za-z0-9])`);
}

/** Drops the newest closed segment in which the pattern is found, and all before that one. */
export function dropMatching(store: HistoryStore, pattern: RegExp): void {
  let searched = 0;
  const last = store.segments.findLastIndex(({ id }) => {
    const { events, checkpoint } = store.keyframe(id);
    const buckets = store.oldBuckets(id).map(([, text]) => text);
    const texts = [JSON.stringify(events), checkpoint, ...store.commands(id), ...buckets];
    searched += texts.reduce((sum, { length }) => sum + length, 0);
    return searched > SEARCHED || texts.some((text) => pattern.test(text));
  });
  store.dropOldest(last + 1);
}
