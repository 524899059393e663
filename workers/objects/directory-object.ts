import { DurableObject } from "cloudflare:workers";
import type { Env } from "./env.ts";

export interface DirectoryEntry {
  id: string;
  inDoubt: boolean;
}

/** One shard of a sorted list of ids. An entry is written only by its own scene's object, on creation and deletion. */
export class DirectoryObject extends DurableObject<Env> {
  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    ctx.storage.sql.exec("CREATE TABLE IF NOT EXISTS entries_v1 (id TEXT PRIMARY KEY, doubt INTEGER) WITHOUT ROWID");
  }

  doubt(id: string): void {
    this.ctx.storage.sql.exec("INSERT OR REPLACE INTO entries_v1 VALUES (?, 1)", id);
  }

  settle(id: string, exists: boolean): void {
    if (exists) this.ctx.storage.sql.exec("INSERT OR REPLACE INTO entries_v1 VALUES (?, 0)", id);
    else this.ctx.storage.sql.exec("DELETE FROM entries_v1 WHERE id = ?", id);
  }

  /** The entries that sort after `after`, and no earlier than `from`. */
  list(after: string, limit: number, from = ""): DirectoryEntry[] {
    const query = "SELECT * FROM entries_v1 WHERE id >= max(?1, ?2) AND id != ?1 ORDER BY id LIMIT ?3";
    return this.ctx.storage.sql
      .exec<{ id: string; doubt: number }>(query, after, from, limit)
      .toArray()
      .map(({ id, doubt }) => ({ id, inDoubt: doubt === 1 }));
  }
}
