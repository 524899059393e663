import { address } from "../address.ts";
import { PastBanner, Scrubber } from "../past/scrubber.tsx";
import type { SceneModel } from "../scene-model.ts";
import { AgentPanel } from "./agent-panel.tsx";
import { EntityPanel } from "./entity-panel.tsx";
import { History } from "./history.tsx";
import { Roster } from "./roster.tsx";
import { ScenePanel } from "./scene-panel.tsx";
import { AwayPanel } from "./travel.tsx";
import { WatchMap } from "./watch-map.tsx";

export function WatchView({ model }: { model: SceneModel }) {
  const selected = address.value.select;
  return (
    <main class="watch">
      <Roster model={model} selected={selected} />
      <div class="map-frame">
        <PastBanner model={model} />
        <WatchMap model={model} selected={selected} />
      </div>
      <Scrubber model={model} />
      <aside key={selected} class="panel" aria-label="Selection">
        <Panel model={model} selected={selected ?? ""} />
      </aside>
      {model.hasInterrupts && <History model={model} selected={selected} />}
    </main>
  );
}

function Panel({ model, selected }: { model: SceneModel; selected: string }) {
  const [agent, entity] = [model.agent(selected), model.entity(selected)];
  if (agent) return <AgentPanel model={model} agent={agent} />;
  if (entity) return <EntityPanel model={model} entity={entity} />;
  return selected ? <AwayPanel model={model} id={selected} /> : <ScenePanel model={model} />;
}
