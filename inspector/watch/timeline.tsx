import type { EventPage } from "../../schemas/events.ts";
import type { AgentView } from "../../src/client/index.ts";
import type { SceneModel } from "../scene-model.ts";
import { Dot, Section } from "../ui/section.tsx";
import { ago, duration } from "../ui/words.ts";
import { type TimelineEntry, timelineOf } from "./timeline-entries.ts";
import { usePolled } from "./use-polled.ts";

const EVENTS = { asked: 2_000, kept: 400 };
const MAX_LISTED = 20;
/** How many scene seconds the strip shows. */
const SPAN = { min: 10, max: 120 };

const isAction = (entry: TimelineEntry) => entry.behaviour !== undefined;

export function Timeline({ model, agent }: { model: SceneModel; agent: AgentView }) {
  const { id, behaviour, action } = agent;
  async function more(last: EventPage | undefined): Promise<EventPage> {
    const page = await model.scene.events({ agent: id, after: last?.next, limit: EVENTS.asked });
    return { ...page, events: [...(last?.events ?? []), ...page.events].slice(-EVENTS.kept) };
  }
  const entries = timelineOf(usePolled(model, more, 600)?.events ?? []);
  // In a crowd, the events that a scene keeps may not reach back to the start of the present action.
  if (action && !entries.some(isAction)) entries.unshift({ seq: 0, from: action.since, text: action.name, behaviour });
  const now = Math.max(model.t, entries.at(-1)?.from ?? 0);
  const span = Math.min(SPAN.max, Math.max(SPAN.min, now - (entries[0]?.from ?? now)));
  const percent = (t: number) => `${Math.max(0, 1 - (now - t) / span) * 100}%`;
  const colourOf = (entry: TimelineEntry) => model.colourOf(entry.behaviour ?? behaviour);

  return (
    <Section title="Timeline" aside={`last ${duration(span)}`}>
      <div class="strip" aria-hidden="true">
        {entries
          .filter((entry) => (entry.to ?? now) >= now - span && (isAction(entry) || entry.tone))
          .map((entry) => {
            const { seq, from, to = now, text, tone } = entry;
            const extent = isAction(entry) && { right: `calc(100% - ${percent(to)})`, background: colourOf(entry) };
            return <span key={seq} class={tone ?? "span"} title={text} style={{ left: percent(from), ...extent }} />;
          })}
      </div>
      <ol class="timeline">
        {entries
          .slice(-MAX_LISTED)
          .reverse()
          .map((entry) => (
            <li key={entry.seq} class={entry.tone ?? (isAction(entry) ? "" : "faint")}>
              <time>{ago(entry.from, now)}</time> <Dot colour={isAction(entry) ? colourOf(entry) : "transparent"} />
              <span>{entry.text}</span>{" "}
              <span class="faint">{entry.note ?? (isAction(entry) && duration((entry.to ?? now) - entry.from))}</span>
            </li>
          ))}
      </ol>
    </Section>
  );
}
