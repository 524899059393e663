import type { FactView, KnownFact } from "../../schemas/facts.ts";
import { grouped } from "../../src/core/value.ts";
import type { SceneModel } from "../scene-model.ts";
import { Section } from "../ui/section.tsx";
import { ago, count, rounded } from "../ui/words.ts";
import { SelectLink } from "./select-link.tsx";
import { usePolled } from "./use-polled.ts";

const MAX_LISTED = { facts: 20, believers: 50 };

const percent = (strength: number) => `${rounded(strength * 100, 0)}%`;

const Source = ({ from }: { from: string | null }) => (
  <span class="faint">
    {from === null ? (
      "first hand"
    ) : (
      <>
        told by <SelectLink id={from} />
      </>
    )}
  </span>
);

/** What one agent knows, by whom it is about, with the opinion that it adds up to. */
export function KnownFacts({ facts }: { facts: KnownFact[] }) {
  if (facts.length === 0) return null;
  return (
    <Section title="Knows">
      {[...grouped(facts.map((fact) => [fact.about, fact]))].map(([about, known]) => (
        <ul key={about} class="facts">
          {about !== null && (
            <li>
              <b>About {about}</b>{" "}
              <b>
                opinion{" "}
                {rounded(
                  known.reduce((sum, { opinion }) => sum + opinion, 0),
                  1,
                )}
              </b>
            </li>
          )}
          {known.map(({ kind, from, strength }, index) => (
            <li key={index}>
              <span>
                {kind} <Source from={from} />
              </span>{" "}
              {percent(strength)}
            </li>
          ))}
        </ul>
      ))}
    </Section>
  );
}

/** The scene's newest facts. Each opens to show who knows it, and who told them. */
export function SceneFacts({ model }: { model: SceneModel }) {
  const facts = usePolled(model, (options) => model.scene.facts({ limit: MAX_LISTED.facts }, options), 1_000) ?? [];
  if (facts.length === 0) return null;
  return (
    <Section title="Facts" aside={facts.length === MAX_LISTED.facts && `the newest ${facts.length}`}>
      {facts.map((fact) => (
        <Spread key={fact.id} fact={fact} now={model.t} />
      ))}
    </Section>
  );
}

function Spread({ fact: { kind, about, t, knownBy }, now }: { fact: FactView; now: number }) {
  // A fact weakens with each telling, so this is the order in which it spread.
  const listed = knownBy.toSorted((a, b) => b.strength - a.strength).slice(0, MAX_LISTED.believers);
  return (
    <details class="fact">
      <summary>
        <b>{kind}</b> {about !== null && `about ${about}`}{" "}
        <span class="faint">
          {ago(t, now)}, known to {count(knownBy.length, "agent")}
        </span>
      </summary>
      <ul class="facts">
        {listed.map(({ agent, from, strength }) => (
          <li key={agent}>
            <span>
              <SelectLink id={agent} /> <Source from={from} />
            </span>{" "}
            {percent(strength)}
          </li>
        ))}
        {knownBy.length > listed.length && <li class="faint">and {knownBy.length - listed.length} more</li>}
      </ul>
    </details>
  );
}
