import { hrefOf } from "../address.ts";
import type { SceneModel } from "../scene-model.ts";
import { Button } from "../ui/button.tsx";
import { Bar, Section } from "../ui/section.tsx";
import { count, dollars, duration } from "../ui/words.ts";
import { namesIn } from "../world-facts.ts";
import { Blackboard } from "./blackboard.tsx";
import { SceneFacts } from "./facts.tsx";
import { HandlerCounts } from "./handler-counts.tsx";
import { usePolled } from "./use-polled.ts";

/** Shown while nothing is selected. */
export function ScenePanel({ model }: { model: SceneModel }) {
  const { agents, shared, interrupts, clock, home } = model.summary;
  const isPast = model.playback.shown.value !== undefined;
  // The host's own figures have no past.
  const { usage, handlers, outdated } =
    usePolled(model, async () => (isPast ? undefined : model.scene.get()), 5_000) ?? {};
  const switchInterrupts = () => model.act((scene) => scene.patch({ interrupts: { enabled: !interrupts.enabled } }));

  return (
    <>
      <header class="panel-head">
        <h2>{count(agents, "agent")}</h2>
        <span class="spacer" />
        {model.hasInterrupts && (
          <Button look="chip" disabled={isPast} onClick={switchInterrupts}>
            Turn interrupts {interrupts.enabled ? "off" : "on"}
          </Button>
        )}
      </header>
      <p class="why">Click anyone, on the map or in the list, to see what they are doing and why.</p>
      {home && (
        <p class="hint">
          Its interrupts count against the cap of <a href={hrefOf({ scene: home })}>{home}</a>.
        </p>
      )}
      {clock.slipped > 0 && (
        <p class="diagnostic warning">
          This scene could not keep pace, and its clock has slipped by {duration(clock.slipped)}.
        </p>
      )}
      {outdated && <p class="diagnostic warning">This scene is not on the Worker's world: {outdated}</p>}
      <Section title="In control">
        <ul class="bars">
          {model.behaviourCounts.map(([behaviour, number]) => (
            <li key={behaviour}>
              <span>{behaviour ?? "nothing"}</span> <Bar part={number / agents} colour={model.colourOf(behaviour)} />{" "}
              <b>{number}</b>
            </li>
          ))}
        </ul>
      </Section>
      {namesIn(model.world.value, "facts").length > 0 && <SceneFacts model={model} />}
      <Blackboard title="Shared blackboard" values={shared} write={(change) => model.scene.patch({ shared: change })} />
      {handlers && <HandlerCounts handlers={handlers} />}
      {usage && (
        <Section
          title="Usage"
          aside={`since ${new Date(usage.since).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`}
        >
          <p class="cost">
            <b>{dollars(usage.monthlyCost)}</b> a month
          </p>
          <p class="hint">
            An estimate for 30 days at the rate so far, at Cloudflare's prices and before any free allowance. It reads
            low in a scene's first hour, and watching keeps a scene awake.
          </p>
          <ul class="facts">
            {Object.entries({
              Requests: usage.requests.toLocaleString("en"),
              Alarms: usage.alarms.toLocaleString("en"),
              "Rows written": usage.rowsWritten.toLocaleString("en"),
              Awake: duration(usage.awakeSeconds),
            }).map(([name, value]) => (
              <li key={name}>
                <span>{name}</span> <b>{value}</b>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
