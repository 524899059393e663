import type { Area, Changes } from "../../schemas/live.ts";
import { equal, isEmpty, isObject, own, put } from "../../src/core/value.ts";
import { boxRound, type Region, touch } from "./area.ts";
import { BoxList } from "./box-list.ts";
import { RegionIndex } from "./region-index.ts";

type Fields = Record<string, unknown>;

export interface PlacedId extends Region {
  readonly id: string;
}

interface Entry<T> extends PlacedId {
  readonly record: T;
}

interface Change<T> {
  id: string;
  before: Entry<T> | undefined;
  after: Entry<T> | undefined;
  /** Undefined when a patch cannot express the change, so the whole record must be sent. Null if only the region moved. */
  patch: (Partial<T> & { id: string }) | undefined | null;
}

/** What a socket is shown: the records that touch a region, or all if that is null, and its own player wherever that is. */
export interface Filter {
  region: Region | null;
  player: string | null;
}

export const passes = (entry: PlacedId | undefined, { region, player }: Filter): boolean =>
  entry !== undefined && (!region || touch(region, entry) || entry.id === player);

/** Records by id and by place, and how they have changed since the previous frame. */
export class TrackedCollection<T extends { id: string }> {
  readonly #regionOf: (record: T) => Region;
  readonly #entries = new Map<string, Entry<T>>();
  readonly #index = new RegionIndex<Entry<T>>();
  readonly #changes = new Map<string, Change<T>>();
  #changesByPlace = new BoxList<Change<T>>();

  constructor(records: T[], regionOf: (record: T) => Region) {
    this.#regionOf = regionOf;
    for (const record of records) this.#replace(record.id, undefined, this.#entryOf(record));
  }

  get hasChanged(): boolean {
    return this.#changes.size > 0;
  }

  get ids(): Iterable<string> {
    return this.#entries.keys();
  }

  /** The record, unless the filter hides it. */
  get(id: string, filter?: Filter): T | undefined {
    const entry = this.#entries.get(id);
    return !filter || passes(entry, filter) ? entry?.record : undefined;
  }

  all(filter: Filter): T[] {
    return [...this.#entries.values()].filter((entry) => passes(entry, filter)).map(({ record }) => record);
  }

  startFrame(): void {
    this.#changes.clear();
    this.#changesByPlace = new BoxList();
  }

  /** Call at most once a frame for each id. Undefined removes the record. */
  set(id: string, record: T | undefined): void {
    const before = this.#entries.get(id);
    if (!before && !record) return;
    const fields = before && record && patchOf(before.record, record);
    if (fields && isEmpty(fields)) return;
    const after = record && this.#entryOf(record);
    this.#change({ id, before, after, patch: fields && ({ id, ...fields } as Change<T>["patch"]) });
  }

  /** Works out the region of a record again. Call after the frame's `set`s. */
  relocate(id: string): void {
    const before = this.#entries.get(id);
    if (!before || this.#changes.has(id)) return;
    const after = this.#entryOf(before.record);
    this.#change({ id, before, after, patch: null });
  }

  /** Where a record is, and where it was if it has changed in this frame. */
  regionsOf(id: string): PlacedId[] {
    return [this.#entries.get(id), this.#changes.get(id)?.before].filter((entry) => entry !== undefined);
  }

  /** The changes for a socket whose filter was `was` in the previous frame, and is now `is`. Neither passes anything outside `box`. */
  changesFor(is: Filter, was: Filter, box: Area): Changes<T> | undefined {
    const { remove, put, patch }: Required<Changes<T>> = { remove: [], put: [], patch: [] };
    for (const change of this.#changesByPlace.touching(box)) {
      const held = passes(change.before, was);
      if (!passes(change.after, is)) {
        if (held) remove.push(change.id);
      } else if (!held || change.patch === undefined) put.push((change.after as Entry<T>).record);
      else if (change.patch) patch.push(change.patch);
    }
    if (was !== is) {
      const isAffected = ({ id }: Entry<T>) => id !== is.player && !this.#changes.has(id);
      for (const entry of this.#index.onlyIn(was.region, is.region)) if (isAffected(entry)) remove.push(entry.id);
      for (const entry of this.#index.onlyIn(is.region, was.region)) if (isAffected(entry)) put.push(entry.record);
    }
    return remove.length + put.length + patch.length > 0 ? { remove, put, patch } : undefined;
  }

  #change(change: Change<T>): void {
    const { id, before, after } = change;
    this.#replace(id, before, after);
    this.#changes.set(id, change);
    this.#changesByPlace.push(change, boxRound([before, after]));
  }

  #entryOf(record: T): Entry<T> {
    const { area, map } = this.#regionOf(record);
    return { id: record.id, record, area, map };
  }

  #replace(id: string, before: Entry<T> | undefined, after: Entry<T> | undefined): void {
    if (before) this.#index.remove(before);
    if (!after) return void this.#entries.delete(id);
    this.#entries.set(id, after);
    this.#index.add(after);
  }
}

/** The fields that are new or different; undefined if any field was removed. */
export function changedFields(before: Fields, after: Fields): Fields | undefined {
  for (const key in before) if (before[key] !== undefined && own(after, key) === undefined) return undefined;
  const changed: Fields = {};
  for (const key in after) if (!equal(own(before, key), after[key])) put(changed, key, after[key]);
  return changed;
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
