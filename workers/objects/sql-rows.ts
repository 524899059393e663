import type { Rows } from "../core/platform.ts";

/** One table keyed by its rowid, so that a write is billed as one row. The first write creates the table. */
export class SqlRows implements Rows {
  readonly #storage: DurableObjectStorage;
  #hasTable: boolean;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    this.#hasTable = this.#findTable();
  }

  read(from: number, to: number): Uint8Array[] {
    if (!this.#hasTable) return [];
    return this.#storage.sql
      .exec<{ bytes: ArrayBuffer }>("SELECT bytes FROM chunks WHERE id >= ? AND id < ? ORDER BY id", from, to)
      .toArray()
      .map(({ bytes }) => new Uint8Array(bytes));
  }

  write(id: number, bytes: Uint8Array): void {
    const { sql } = this.#storage;
    if (!this.#hasTable) sql.exec("CREATE TABLE chunks (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL)");
    this.#hasTable = true;
    sql.exec("INSERT INTO chunks VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET bytes = excluded.bytes", id, bytes);
  }

  delete(from: number, to: number): number {
    if (!this.#hasTable) return 0;
    return this.#storage.sql.exec("DELETE FROM chunks WHERE id >= ? AND id < ?", from, to).rowsWritten;
  }

  transaction(writes: () => void): void {
    try {
      this.#storage.transactionSync(writes);
    } catch (error) {
      this.#hasTable = this.#findTable();
      throw error;
    }
  }

  sync(): Promise<void> {
    return this.#storage.sync();
  }

  async deleteAll(): Promise<void> {
    await this.#storage.deleteAll();
    this.#hasTable = false;
  }

  #findTable(): boolean {
    return this.#storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'chunks'").toArray().length > 0;
  }
}
