import { address } from "../address.ts";
import type { Visit } from "../visit.ts";
import { AgentPanel } from "./agent-panel.tsx";
import { EntityPanel } from "./entity-panel.tsx";
import { History } from "./history.tsx";
import { Roster } from "./roster.tsx";
import { ScenePanel } from "./scene-panel.tsx";
import { AwayPanel } from "./travel.tsx";
import { WatchMap } from "./watch-map.tsx";

export function WatchView({ visit }: { visit: Visit }) {
  const selected = address.value.select;
  return (
    <main class="watch">
      <Roster visit={visit} selected={selected} />
      <WatchMap visit={visit} selected={selected} />
      <aside key={selected} class="panel" aria-label="Selection">
        <Panel visit={visit} selected={selected ?? ""} />
      </aside>
      {visit.hasInterrupts && <History visit={visit} selected={selected} />}
    </main>
  );
}

function Panel({ visit, selected }: { visit: Visit; selected: string }) {
  const [agent, entity] = [visit.agent(selected), visit.entity(selected)];
  if (agent) return <AgentPanel visit={visit} agent={agent} />;
  if (entity) return <EntityPanel visit={visit} entity={entity} />;
  return selected ? <AwayPanel visit={visit} id={selected} /> : <ScenePanel visit={visit} />;
}
