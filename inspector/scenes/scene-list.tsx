import { useState } from "preact/hooks";
import { ownSceneOf } from "../../schemas/own.ts";
import type { CallOptions, TownsfolkClient } from "../../src/client/index.ts";
import { forgetDraftOf } from "../editor/drafts.ts";
import { key } from "../key.ts";
import { apiFor } from "../scene-api.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { attempt } from "../ui/notices.tsx";
import { Failure } from "../ui/prose.tsx";
import { Examples } from "./examples.tsx";
import { SceneCard } from "./scene-card.tsx";
import { useLoaded } from "./use-loaded.ts";

/** Each card's request wakes its scene, so few cards are shown at a time. */
const PAGE = 12;

/** The directory answers without waking any scene, so a longer wait means that the server has hung. */
const TIMEOUT_MS = 8_000;

interface Page {
  ids: string[];
  next: string | null;
}

function usePages(ask: (query: { limit: number; after?: string }, options: CallOptions) => Promise<Page>) {
  const [earlier, setEarlier] = useState<Page>();
  const [deleted, setDeleted] = useState<string[]>([]);
  const { value, error } = useLoaded(async (): Promise<Page> => {
    const query = { limit: PAGE, after: earlier?.next ?? undefined };
    const page = await ask(query, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { ids: [...(earlier?.ids ?? []), ...page.ids], next: page.next };
  }, [earlier]);
  return {
    ids: value?.ids.filter((id) => !deleted.includes(id)),
    error,
    more: value?.next ? () => setEarlier(value) : undefined,
    drop: (id: string) => setDeleted((ids) => [...ids, id]),
  };
}

export function SceneList({ server }: { server: TownsfolkClient }) {
  const scenes = usePages(async (query, options) => {
    const page = await server.scenes(query, options);
    return { ids: page.scenes.map(({ id }) => id), next: page.next };
  });
  const owners = usePages(async (query, options) => {
    const page = await server.agents(query, options);
    return { ids: page.agents.map(({ id }) => ownSceneOf(id)), next: page.next };
  });
  function forgetKey(): void {
    key.value = undefined;
  }

  return (
    <main class="page">
      <header>
        <h1>Scenes</h1>
        <Button look="quiet" onClick={forgetKey}>
          Forget the key
        </Button>
      </header>
      {(scenes.error ?? owners.error) && (
        <Failure text={`The scenes cannot be listed (${scenes.error ?? owners.error}). Trying again…`} />
      )}
      {scenes.ids?.length === 0 && <p class="hint">No scene is running yet. Start one from an example.</p>}
      <Cards server={server} {...scenes} />
      {Boolean(owners.ids?.length) && (
        <header>
          <h2>Agents of their own</h2>
        </header>
      )}
      <Cards server={server} {...owners} />
      <Examples server={server} taken={scenes.ids ?? []} />
    </main>
  );
}

function Cards({ server, ids, more, drop }: { server: TownsfolkClient } & ReturnType<typeof usePages>) {
  const [toDelete, setToDelete] = useState<string>();

  async function remove(id: string): Promise<void> {
    setToDelete(undefined);
    await apiFor(server, id).delete();
    forgetDraftOf(id);
    drop(id);
  }

  if (!ids?.length && !more) return null;
  return (
    <>
      <ul class="cards">
        {ids?.map((id) => (
          <SceneCard key={id} server={server} id={id} onDelete={() => setToDelete(id)} />
        ))}
      </ul>
      {more && <Button onClick={more}>Show more</Button>}
      {toDelete && (
        <Dialog title={`Delete ${toDelete}?`} onClose={() => setToDelete(undefined)}>
          <p>Its world, its agents and all that they remember are deleted for good.</p>
          <footer class="buttons">
            <Button onClick={() => setToDelete(undefined)}>Cancel</Button>
            <Button look="danger" onClick={() => attempt(() => remove(toDelete))}>
              Delete it
            </Button>
          </footer>
        </Dialog>
      )}
    </>
  );
}
