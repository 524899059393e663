import type { ScenePage } from "../../schemas/http.ts";
import type { Env } from "../env.ts";
import { HOST_LIMITS } from "../limits.ts";
import { askScene, callDirectory } from "../objects/stubs.ts";

const DEFAULT_PAGE = 100;
/** Each costs a subrequest. Any more are put right by the next reader. */
const DOUBTS_SETTLED = 20;

export async function listScenes(env: Env, { after = "", limit = DEFAULT_PAGE }): Promise<ScenePage> {
  const size = Math.min(limit, HOST_LIMITS.page);
  const list = () => callDirectory(env, (directory) => directory.list(after, size + 1));
  let entries = await list();
  const doubts = entries.filter(({ inDoubt }) => inDoubt).slice(0, DOUBTS_SETTLED);
  if (doubts.length > 0) {
    await Promise.allSettled(doubts.map(({ id }) => askScene(env, { scene: id, ask: { type: "relist" } })));
    entries = await list();
  }
  const scenes = entries.slice(0, size).map(({ id }) => ({ id }));
  return { scenes, next: entries.length > size ? (scenes.at(-1)?.id ?? null) : null };
}
