import type { Changes } from "../../schemas/live.ts";
import { equal, isObject, own } from "../../src/core/value.ts";

type Fields = Record<string, unknown>;

interface Change<T> {
  before: T | undefined;
  after: T | undefined;
  /** Undefined when a patch cannot express the change, so the whole record must be sent. */
  patch: Fields | undefined;
}

export type Filter<T> = (record: T) => boolean;

/** Records by id, and how they have changed since the previous frame. */
export class TrackedCollection<T extends { id: string }> {
  readonly records: Map<string, T>;
  readonly #changes = new Map<string, Change<T>>();

  constructor(records: T[]) {
    this.records = new Map(records.map((record) => [record.id, record]));
  }

  get hasChanged(): boolean {
    return this.#changes.size > 0;
  }

  startFrame(): void {
    this.#changes.clear();
  }

  /** Call at most once a frame for each id. Undefined removes the record. */
  set(id: string, after: T | undefined): void {
    const before = this.records.get(id);
    if (equal(before, after)) return;
    if (after) this.records.set(id, after);
    else this.records.delete(id);
    this.#changes.set(id, { before, after, patch: before && after && patchOf(before, after) });
  }

  /** Whether the record passes the filter now, or did before this frame. */
  involves(id: string, filter: Filter<T>): boolean {
    return [this.records.get(id), this.#changes.get(id)?.before].some((record) => record && filter(record));
  }

  /** The changes for a socket whose filter was `was` in the previous frame, and is now `is`. */
  changesFor(is: Filter<T>, was = is): Changes<T> | undefined {
    const lists = { remove: [] as string[], put: [] as T[], patch: [] as Fields[] };
    for (const [id, { before, after, patch }] of this.#changes) {
      const held = before !== undefined && was(before);
      const isShown = after !== undefined && is(after);
      if (isShown && held && patch) lists.patch.push({ id, ...patch });
      else if (isShown) lists.put.push(after);
      else if (held) lists.remove.push(id);
    }
    for (const [id, record] of was === is ? [] : this.records) {
      if (this.#changes.has(id) || was(record) === is(record)) continue;
      if (is(record)) lists.put.push(record);
      else lists.remove.push(id);
    }
    const filled = Object.entries(lists).filter(([, list]) => list.length > 0);
    return filled.length > 0 ? Object.fromEntries(filled) : undefined;
  }
}

/** The fields that are new or different; undefined if any field was removed. */
export function changedFields(before: Fields, after: Fields): Fields | undefined {
  if (Object.keys(before).some((key) => before[key] !== undefined && own(after, key) === undefined)) return undefined;
  return Object.fromEntries(Object.entries(after).filter(([key, value]) => !equal(own(before, key), value)));
}

function patchOf(before: Fields, after: Fields): Fields | undefined {
  const patch = changedFields(before, after);
  if (!patch) return undefined;
  // A client may have overwritten `at` and `facing` while it animated the walk, so both are sent when the walk ends.
  if (patch.walk === null) Object.assign(patch, { at: after.at, facing: after.facing });
  if (!isObject(patch.blackboard) || !isObject(before.blackboard)) return patch;
  const blackboard = changedFields(before.blackboard, patch.blackboard);
  return blackboard && { ...patch, blackboard };
}
