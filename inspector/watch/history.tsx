import { useState } from "preact/hooks";
import { editHref } from "../address.ts";
import type { SceneModel } from "../scene-model.ts";
import { Button } from "../ui/button.tsx";
import { Prose } from "../ui/prose.tsx";
import { useKeptFocus } from "../ui/use-kept-focus.ts";
import { ago, sentence } from "../ui/words.ts";
import { statusOf, withoutRepeats } from "./offer-status.ts";
import { SelectLink } from "./select-link.tsx";
import { usePolled } from "./use-polled.ts";

const MAX_SHOWN = 100;

/** Offers, newest first, each with what became of it and why. */
export function History({ model, selected }: { model: SceneModel; selected: string | undefined }) {
  const history = usePolled(model, (options) => model.scene.interrupts(options), 600)?.history;
  const [onlyTrouble, setOnlyTrouble] = useState(false);
  const [onlySelected, setOnlySelected] = useState(false);
  const list = useKeptFocus<HTMLOListElement>();
  const now = model.t;

  const rows = withoutRepeats(history ?? [])
    .filter(({ agent, source }) => !onlySelected || !selected || agent === selected || source === selected)
    .filter(({ started }) => !onlyTrouble || started === undefined)
    .slice(0, MAX_SHOWN)
    .map((entry) => ({ ...entry, ...statusOf(entry, model.agent(entry.agent)?.archetype, model.world.value) }));

  return (
    <section class="history" aria-label="Offers">
      <header>
        <h3>Offers</h3>
        <span class="spacer" />
        <Button look="chip" pressed={onlyTrouble} onClick={() => setOnlyTrouble(!onlyTrouble)}>
          Did not run
        </Button>
        <Button
          look="chip"
          pressed={onlySelected && !!selected}
          disabled={!selected}
          onClick={() => setOnlySelected(!onlySelected)}
        >
          Selected only
        </Button>
      </header>
      <ol ref={list} tabIndex={-1}>
        {rows.map(({ key, t, agent, kind, source, message, word, tone, place, times }) => (
          <li key={key}>
            <time>{ago(t, now)}</time>
            <span class="offer">
              <b>{kind}</b> to <SelectLink id={agent} />
              {source && <span class="faint"> from {source}</span>}
              {times > 1 && <span class="faint">, {times} times</span>}
            </span>
            <span class={`chip ${tone}`}>{word}</span>
            {(message || place) && (
              <p>
                <Prose text={sentence(message ?? "It was accepted, but has not won an election")} />{" "}
                {place && <a href={editHref(place)}>Edit {place.startsWith("entities[") ? source : place}</a>}
              </p>
            )}
          </li>
        ))}
      </ol>
      {history && rows.length === 0 && (
        <p class="empty">
          No offers here yet. {!model.playback.shown.value && "Choose Offer above the map, then click an agent."}
        </p>
      )}
    </section>
  );
}
