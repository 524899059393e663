import type { TownsfolkClient } from "../client/client.ts";
import { TownsfolkError } from "../client/error.ts";
import type { SceneClient } from "../client/scene-client.ts";
import { Progress } from "./progress.ts";

const AT_ONCE = 8;
/** The scene has been deleted since it was listed. A push asks for a scene that exists, and so gets 412. */
const DELETED = [404, 412];

export type Visit<T> = { id: string; result: T } | { id: string; error: TownsfolkError };

/** A fault of the server, the key or the request, which every other scene would meet too. */
const isFatal = ({ status }: TownsfolkError) => [0, 400, 401, 403, 413].includes(status);

/** Calls `visit` with every scene whose id starts with `prefix`, a few at a time. Returns the outcomes in order of id. */
export async function eachScene<T>(
  client: TownsfolkClient,
  prefix: string,
  visit: (scene: SceneClient) => Promise<T>,
): Promise<Visit<T>[]> {
  const ids = await idsOf(client, prefix);
  const waiting = [...ids].reverse();
  const visits = new Map<string, Visit<T>>();
  const progress = new Progress(ids.length);
  let invalid = 0;
  /** One scene may have no room for a world that suits the rest, but a mistake in the world is refused by every scene. */
  const isInvalidForAll = ({ status }: TownsfolkError) =>
    status === 422 && invalid++ === visits.size && invalid >= Math.min(ids.length, AT_ONCE);
  async function work(): Promise<void> {
    for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
      try {
        visits.set(id, { id, result: await visit(client.scene(id)) });
      } catch (error) {
        if (!(error instanceof TownsfolkError) || isFatal(error) || isInvalidForAll(error)) {
          waiting.length = 0;
          throw error;
        }
        if (!DELETED.includes(error.status)) visits.set(id, { id, error });
      }
      progress.show(ids.length - waiting.length);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() => progress.clear());
  return ids.flatMap((id) => visits.get(id) ?? []);
}

async function idsOf(client: TownsfolkClient, prefix: string): Promise<string[]> {
  const ids: string[] = [];
  let after: string | undefined;
  do {
    const { scenes, next } = await client.scenes({ prefix, after, limit: 1_000 });
    ids.push(...scenes.map(({ id }) => id));
    after = next ?? undefined;
  } while (after !== undefined);
  return ids;
}
