import { useEffect, useState } from "preact/hooks";
import type { SceneView, TownsfolkClient } from "../../src/client/index.ts";
import { hrefOf } from "../address.ts";
import { forgetDraftOf } from "../editor/drafts.ts";
import { key, reportRefusal } from "../key.ts";
import { type Sketch, Thumbnail } from "../map/thumbnail.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { attempt, messageOf } from "../ui/notices.tsx";
import { dollars } from "../ui/words.ts";
import { Examples } from "./examples.tsx";
import { sketchOfScene } from "./sketches.ts";

/** Each card wakes its scene to ask about it, so few are shown at a time. */
const PAGE = 12;

export function SceneList({ server }: { server: TownsfolkClient }) {
  const [{ ids, next }, setList] = useState<{ ids?: string[]; next?: string | null }>({});
  const [doomed, setDoomed] = useState<string>();

  async function loadMore(): Promise<void> {
    const page = await server.scenes({ limit: PAGE, after: next ?? undefined });
    setList({ ids: [...(ids ?? []), ...page.scenes.map(({ id }) => id)], next: page.next });
  }
  useEffect(() => void loadMore().catch(reportRefusal), []);

  async function remove(id: string): Promise<void> {
    setDoomed(undefined);
    await server.scene(id).delete();
    forgetDraftOf(id);
    setList((list) => ({ ...list, ids: list.ids?.filter((other) => other !== id) }));
  }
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
      {ids?.length === 0 && <p class="hint">No scene is running yet. Start one from an example.</p>}
      <ul class="cards">
        {ids?.map((id) => (
          <SceneCard key={id} server={server} id={id} onDelete={() => setDoomed(id)} />
        ))}
      </ul>
      {next && <Button onClick={() => loadMore().catch(reportRefusal)}>Show more</Button>}
      <Examples server={server} taken={ids ?? []} />
      {doomed && (
        <Dialog title={`Delete ${doomed}?`} onClose={() => setDoomed(undefined)}>
          <p>Its world, its agents and all that they remember are deleted for good.</p>
          <footer class="buttons">
            <Button onClick={() => setDoomed(undefined)}>Cancel</Button>
            <Button look="danger" onClick={() => attempt(() => remove(doomed))}>
              Delete the scene
            </Button>
          </footer>
        </Dialog>
      )}
    </main>
  );
}

function SceneCard({ server, id, onDelete }: { server: TownsfolkClient; id: string; onDelete: () => void }) {
  const [view, setView] = useState<SceneView>();
  const [error, setError] = useState<string>();
  const [sketch, setSketch] = useState<Sketch>();
  useEffect(() => {
    const scene = server.scene(id);
    Promise.all([scene.get().then(setView), sketchOfScene(scene).then(setSketch)]).catch((refusal) =>
      setError(messageOf(refusal)),
    );
  }, [id]);

  const state = view?.setAside ? "set aside" : view?.clock.paused ? "paused" : view?.clock.mode;
  return (
    <li class="card scene-card">
      <Thumbnail sketch={sketch} />
      <header>
        <a href={hrefOf({ scene: id })}>{id}</a>
        {state && (
          <span class={`chip ${{ "set aside": "bad", realtime: "good" }[state as string] ?? ""}`}>{state}</span>
        )}
        <Button icon="trash" label={`Delete ${id}`} look="quiet" onClick={onDelete} />
      </header>
      {error && <p class="finding error">{error}</p>}
      <dl class="figures">
        <div>
          <dt>Agents</dt>
          <dd>{view?.agents.toLocaleString("en") ?? "–"}</dd>
        </div>
        <div>
          <dt>Day {view?.clock.day}</dt>
          <dd>{view?.clock.time ?? "–"}</dd>
        </div>
        <div>
          <dt>A month</dt>
          <dd>{view?.usage ? dollars(view.usage.monthlyCost) : "–"}</dd>
        </div>
      </dl>
    </li>
  );
}
