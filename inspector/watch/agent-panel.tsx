import type { AgentView } from "../../src/client/index.ts";
import { editHref } from "../address.ts";
import { Editable } from "../past/editable.tsx";
import type { SceneModel } from "../scene-model.ts";
import { pathOf } from "../text/data.ts";
import { Button } from "../ui/button.tsx";
import { Dot, Section } from "../ui/section.tsx";
import { duration } from "../ui/words.ts";
import { kindsIn } from "../world-facts.ts";
import { Blackboard } from "./blackboard.tsx";
import { Election } from "./election.tsx";
import { FactButton } from "./fact-button.tsx";
import { KnownFacts } from "./facts.tsx";
import { Needs } from "./needs.tsx";
import { offerTo } from "./offering.ts";
import { Orders } from "./orders.tsx";
import { PanelHead } from "./panel-head.tsx";
import { Plans } from "./plans.tsx";
import { Question } from "./question.tsx";
import { Relations } from "./relations.tsx";
import { RunTree } from "./run-tree.tsx";
import { SignalButton } from "./signal-button.tsx";
import { Timeline } from "./timeline.tsx";
import { TravelButton } from "./travel.tsx";
import { usePolled } from "./use-polled.ts";
import { WeekChart } from "./week-chart.tsx";

export function AgentPanel({ model, agent }: { model: SceneModel; agent: AgentView }) {
  const { id, archetype, behaviour, interrupt, paused } = agent;
  const client = model.api.agent(id);
  const why = usePolled(model, (options) => client.why(options), 300);
  const colour = model.colourOf(behaviour);

  return (
    <>
      <PanelHead id={id} mark={<Dot colour={colour} />}>
        <a class="chip" href={editHref(pathOf(["archetypes", archetype]))}>
          {archetype}
        </a>
        {agent.map && <span class="chip">in {agent.map}</span>}
        {paused && <span class="chip warn">paused{agent.pausedBy && ` by ${agent.pausedBy}`}</span>}
        {agent.asleep && <span class="chip">asleep</span>}
        {agent.carrying.length > 0 && <span class="chip">carries {agent.carrying.join(", ")}</span>}
      </PanelHead>
      <section class="why" aria-label="Why" style={{ "--behaviour": colour }}>
        {why?.summary ?? "…"}
      </section>
      <Editable class="buttons actions">
        {kindsIn(model.world.value).map((kind) => (
          <Button
            key={kind}
            icon="bolt"
            look="chip"
            label={`Offer ${kind}`}
            onClick={() => offerTo(model, id, { kind })}
          >
            {kind}
          </Button>
        ))}
        {interrupt && (
          <Button icon="close" look="chip" onClick={() => model.act(() => client.cancelInterrupt())}>
            Cancel {interrupt.kind}
          </Button>
        )}
      </Editable>
      <Editable class="buttons actions">
        <Button
          icon={paused ? "play" : "pause"}
          look="chip"
          onClick={() => model.act(() => client.patch({ paused: !paused }))}
        >
          {paused ? "Resume" : "Pause"}
        </Button>
        <Button look="chip" onClick={() => model.act(() => client.elect())}>
          Call an election
        </Button>
        <SignalButton world={model.world.value} agent={client} />
        <FactButton model={model} start={{ to: id }} />
        <TravelButton model={model} id={id} />
      </Editable>
      <Question model={model} agent={agent} />
      <Orders model={model} agent={id} />
      {why?.election && <Election model={model} election={why.election} />}
      {agent.schedule && <WeekChart model={model} schedule={agent.schedule} entry={agent.entry} />}
      {why && <RunTree model={model} why={why} />}
      {why && <Plans why={why} />}
      <Needs model={model} needs={agent.needs} write={(needs) => model.act(() => client.patch({ needs }))} />
      {why && why.cooldowns.length > 0 && (
        <Section title="Cooldowns">
          <ul class="facts">
            {why.cooldowns.map(({ kind, source, remaining }) => (
              <li key={`${kind} ${source}`}>
                <span>
                  {kind} {source && <span class="faint">from {source}</span>}
                </span>{" "}
                <b>{duration(remaining)}</b>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Blackboard title="Blackboard" values={agent.blackboard} write={(blackboard) => client.patch({ blackboard })} />
      <Relations model={model} agent={agent} />
      {why && <KnownFacts facts={why.facts} />}
      <Timeline key={model.snapshots.value} model={model} agent={agent} />
    </>
  );
}
