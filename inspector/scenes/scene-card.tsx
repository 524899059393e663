import { ownerOf } from "../../schemas/own.ts";
import type { SceneView, TownsfolkClient } from "../../src/client/index.ts";
import { hrefOf } from "../address.ts";
import { Thumbnail } from "../map/thumbnail.tsx";
import { apiFor } from "../scene-api.ts";
import { Button } from "../ui/button.tsx";
import { dollars } from "../ui/words.ts";
import { previewOfScene } from "./previews.ts";
import { useLoaded } from "./use-loaded.ts";

function stateOf({ id, agents, setAside, clock }: SceneView): [word: string, tone: string] {
  if (setAside) return ["set aside", "bad"];
  if (ownerOf(id) && agents === 0) return ["away", "warn"];
  if (clock.paused) return ["paused", ""];
  return clock.mode === "realtime" ? ["running", "good"] : ["manual", ""];
}

export function SceneCard({ server, id, onDelete }: { server: TownsfolkClient; id: string; onDelete: () => void }) {
  const api = apiFor(server, id);
  const { value: view, error } = useLoaded(() => api.scene.get());
  const { value: preview, error: previewError } = useLoaded(() => previewOfScene(api));

  const owner = ownerOf(id);
  const [state, tone] = view ? stateOf(view) : [];
  return (
    <li class="card scene-card">
      <Thumbnail preview={preview} />
      <header>
        <a href={hrefOf({ scene: id, select: owner })}>{owner ?? id}</a>
        {state && <span class={`chip ${tone}`}>{state}</span>}
        <Button icon="trash" label={`Delete ${id}`} look="quiet" onClick={onDelete} />
      </header>
      {(error ?? previewError) && <p class="diagnostic error">{error ?? previewError}</p>}
      <dl class="figures">
        <div>
          <dt>{owner ? "Home" : "Agents"}</dt>
          <dd>{(owner ? view?.home : view?.agents.toLocaleString("en")) ?? "–"}</dd>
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
