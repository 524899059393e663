import type { PagesState, Post } from "./format.ts";
import type { Records } from "./records.ts";

/** Each slot has this many record ids, all below 0. */
const SLOT_RECORDS = 2 ** 32;

/** The older part of a long queue. Each page is one record, and only the first page is held in memory. */
export class PostPages {
  readonly state: PagesState;
  readonly #records: Records;
  #firstPage: Post[] | undefined;

  constructor(records: Records, state: PagesState) {
    this.#records = records;
    this.state = state;
  }

  get length(): number {
    return this.state.next - this.state.first;
  }

  /** Empty when there are no pages. */
  first(): Post[] {
    if (this.length === 0) return [];
    this.#firstPage ??= this.#records.getJson<Post[]>(this.#id(this.state.first)) as Post[];
    return this.#firstPage;
  }

  /** Safe outside a commit: no commit names the new record yet, so after a crash the record is only litter. */
  push(page: Post[]): void {
    this.#records.put(this.#id(this.state.next++), JSON.stringify(page));
    this.state.lastPost = (page.at(-1) as Post).n;
  }

  /** The record stays until `sweep`, since the last commit still names it. */
  shift(): void {
    this.state.first++;
    this.#firstPage = undefined;
  }

  /** Deletes the slot's records that are not in the queue. Call inside a commit's transaction. */
  sweep(): void {
    this.#records.delete(this.#id(0), this.#id(this.state.first));
    this.#records.delete(this.#id(this.state.next), this.#id(SLOT_RECORDS));
  }

  #id(page: number): number {
    return page - (this.state.slot + 1) * SLOT_RECORDS;
  }
}
