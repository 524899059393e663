import type { Mapping } from "../model/mapping.ts";
import { ANY_KEY } from "../tree/compile/names.ts";

export const isRead = (writes: string, reads: ReadonlySet<string>): boolean =>
  reads.has(writes) || (reads.has(ANY_KEY) && writes.startsWith("key:"));

export function affects({ writes }: Mapping, reads: ReadonlySet<string>): boolean {
  for (const each of writes) if (isRead(each, reads)) return true;
  return false;
}

export interface Relevance {
  /** The mappings that could help, however indirectly, in their listed order. */
  readonly mappings: readonly Mapping[];
  /** All that they and the goal read. A change to anything else need not be simulated. */
  readonly reads: ReadonlySet<string>;
}

const known = new WeakMap<readonly Mapping[], WeakMap<ReadonlySet<string>, Relevance>>();

/** Which of an archetype's mappings bear on a goal that reads these things. It is worked out once. */
export function relevanceOf(all: readonly Mapping[], goalReads: ReadonlySet<string>): Relevance {
  const byGoal = known.get(all) ?? new WeakMap();
  const relevance = byGoal.get(goalReads) ?? trace(all, goalReads);
  known.set(all, byGoal.set(goalReads, relevance));
  return relevance;
}

function trace(all: readonly Mapping[], goalReads: ReadonlySet<string>): Relevance {
  const reads = new Set(goalReads);
  for (;;) {
    const { size } = reads;
    const mappings = all.filter((mapping) => affects(mapping, reads));
    for (const mapping of mappings) for (const each of mapping.reads) reads.add(each);
    if (reads.size === size) return { mappings, reads };
  }
}
