import type { Rows } from "../core/platform.ts";

const CHUNK_BYTES = 1_000_000;
const ROWS_PER_RECORD = 128;

const encoder = new TextEncoder();

/** Stores text of any length under an id. A row holds at most 2 MB, so a long record takes several rows. */
export class Records {
  readonly #rows: Rows;
  #written = 0;

  constructor(rows: Rows) {
    this.#rows = rows;
  }

  get(id: number): string | undefined {
    const chunks = this.#rows.read(id * ROWS_PER_RECORD, (id + 1) * ROWS_PER_RECORD);
    if (chunks.length === 0) return undefined;
    const decoder = new TextDecoder();
    return chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join("");
  }

  getJson<T>(id: number): T | undefined {
    const text = this.get(id);
    return text === undefined ? undefined : JSON.parse(text);
  }

  put(id: number, text: string): void {
    const bytes = encoder.encode(text);
    const first = id * ROWS_PER_RECORD;
    const count = Math.ceil(bytes.length / CHUNK_BYTES);
    if (count > ROWS_PER_RECORD) throw new Error(`a record of ${bytes.length} bytes is too long to store`);
    for (let i = 0; i < count; i++) this.#rows.write(first + i, bytes.subarray(i * CHUNK_BYTES, (i + 1) * CHUNK_BYTES));
    this.#written += count + this.#rows.delete(first + count, first + ROWS_PER_RECORD);
  }

  delete(from: number, to = from + 1): void {
    this.#written += this.#rows.delete(from * ROWS_PER_RECORD, to * ROWS_PER_RECORD);
  }

  /** Returns the rows written since the last call, counted as Cloudflare bills them. */
  takeRowsWritten(): number {
    const written = this.#written;
    this.#written = 0;
    return written;
  }
}
