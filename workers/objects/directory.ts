import { ownerOf } from "../../schemas/own.ts";
import { hashText } from "../../src/core/hash.ts";
import type { Listing } from "../core/platform.ts";
import type { DirectoryEntry, DirectoryObject } from "./directory-object.ts";
import type { Env } from "./env.ts";
import { withRetries } from "./stubs.ts";

export type List = "scenes" | "agents";

/** Part of the stored format: an id's shard is its hash modulo this number. */
const SHARDS = 8;

type Shard = DurableObjectStub<DirectoryObject>;

const callShard = <T>(env: Env, list: List, shard: number, call: (shard: Shard) => Promise<T>) =>
  withRetries(() => call(env.DIRECTORY.getByName(`${list} ${shard}`)));

export function listingOf(env: Env): Listing {
  function write(scene: string, call: (shard: Shard, id: string) => Promise<void>): Promise<void> {
    const agent = ownerOf(scene);
    const id = agent ?? scene;
    return callShard(env, agent === undefined ? "scenes" : "agents", (hashText(id) >>> 0) % SHARDS, (shard) =>
      call(shard, id),
    );
  }
  return {
    doubt: (scene) => write(scene, (shard, id) => shard.doubt(id)),
    settle: (scene, exists) => write(scene, (shard, id) => shard.settle(id, exists)),
  };
}

/** The first `limit` entries that sort after `after` and start with `prefix`, merged from every shard. */
export async function readList(
  env: Env,
  list: List,
  { after = "", prefix = "" },
  limit: number,
): Promise<DirectoryEntry[]> {
  const pages = Array.from({ length: SHARDS }, (_, i) =>
    callShard(env, list, i, (shard) => shard.list(after, limit, prefix)),
  );
  const entries: DirectoryEntry[] = (await Promise.all(pages)).flat();
  return entries
    .filter(({ id }) => id.startsWith(prefix))
    .sort((a, b) => byCodePoint(a.id, b.id))
    .slice(0, limit);
}

/** SQLite's order. JavaScript's default order differs for characters past U+FFFF. */
function byCodePoint(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}
