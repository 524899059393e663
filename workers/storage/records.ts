import type { Rows } from "../core/platform.ts";

const CHUNK_BYTES = 1_000_000;
const ROWS_PER_RECORD = 128;

const encoder = new TextEncoder();

/** Encodes text a row at a time, into one buffer that each row overwrites. */
function* chunksOf(pieces: readonly string[]): Iterable<Uint8Array> {
  const mostBytes = 3 * pieces.reduce((sum, { length }) => sum + length, 0);
  const buffer = new Uint8Array(Math.min(CHUNK_BYTES, mostBytes));
  let used = 0;
  for (let rest of pieces) {
    for (;;) {
      const { read, written } = encoder.encodeInto(rest, buffer.subarray(used));
      used += written;
      if (read === rest.length) break;
      yield buffer.subarray(0, used);
      [rest, used] = [rest.slice(read), 0];
    }
  }
  if (used > 0) yield buffer.subarray(0, used);
}

function* slicesOf(bytes: Uint8Array): Iterable<Uint8Array> {
  for (let from = 0; from < bytes.length; from += CHUNK_BYTES) yield bytes.subarray(from, from + CHUNK_BYTES);
}

/** Stores text or bytes of any length under an id. A row holds at most 2 MB, so a long record takes several rows. */
export class Records {
  readonly #rows: Rows;
  #written = 0;

  constructor(rows: Rows) {
    this.#rows = rows;
  }

  /** The text of a record, or of a range of records joined together. */
  get(from: number, to = from + 1): string | undefined {
    const chunks = this.#rows.read(from * ROWS_PER_RECORD, to * ROWS_PER_RECORD);
    if (chunks.length === 0) return undefined;
    const decoder = new TextDecoder();
    return chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join("");
  }

  getBytes(id: number): Uint8Array | undefined {
    const chunks = this.#rows.read(id * ROWS_PER_RECORD, (id + 1) * ROWS_PER_RECORD);
    if (chunks.length <= 1) return chunks[0];
    const bytes = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
    for (const [i, chunk] of chunks.entries()) bytes.set(chunk, i * CHUNK_BYTES);
    return bytes;
  }

  getJson<T>(id: number): T | undefined {
    const text = this.get(id);
    return text === undefined ? undefined : JSON.parse(text);
  }

  /** Long text may come in pieces, which are never joined. */
  put(id: number, data: string | readonly string[] | Uint8Array): void {
    const first = id * ROWS_PER_RECORD;
    let count = 0;
    const chunks = data instanceof Uint8Array ? slicesOf(data) : chunksOf(typeof data === "string" ? [data] : data);
    for (const bytes of chunks) {
      if (count === ROWS_PER_RECORD) throw new Error(`record ${id} is too long to store`);
      this.#rows.write(first + count++, bytes);
    }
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
