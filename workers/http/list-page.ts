import type { ListQuery } from "../../schemas/http.ts";
import { ownSceneOf } from "../../schemas/own.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import { type List, readList } from "../objects/directory.ts";
import type { Env } from "../objects/env.ts";
import { askScene } from "../objects/stubs.ts";

const DEFAULT_PAGE = 100;
/** Repairing an entry that is in doubt costs a subrequest. Entries past this many are left for the next request. */
const MAX_REPAIRS = 20;

export async function listPage(env: Env, list: List, { limit = DEFAULT_PAGE, ...range }: ListQuery) {
  const size = Math.min(limit, HOST_LIMITS.page);
  let entries = await readList(env, list, range, size + 1);
  const doubts = entries.filter(({ inDoubt }) => inDoubt).slice(0, MAX_REPAIRS);
  if (doubts.length > 0) {
    const scenes = doubts.map(({ id }) => (list === "agents" ? ownSceneOf(id) : id));
    await Promise.allSettled(scenes.map((scene) => askScene(env.SCENES, { scene, ask: { type: "relist" } })));
    entries = await readList(env, list, range, size + 1);
  }
  const ids = entries.slice(0, size).map(({ id }) => id);
  return { ids, next: entries.length > size ? (ids.at(-1) ?? null) : null };
}
