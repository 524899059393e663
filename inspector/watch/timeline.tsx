import type { EventPage } from "../../schemas/events.ts";
import type { AgentView } from "../../src/client/index.ts";
import { Dot, Section } from "../ui/section.tsx";
import { ago, duration } from "../ui/words.ts";
import type { Visit } from "../visit.ts";
import { type Episode, storyOf } from "./story.ts";
import { useFresh } from "./use-fresh.ts";

const EVENTS = { asked: 2_000, kept: 400 };
const MOST_LISTED = 20;
/** Scene seconds across the strip. */
const SPAN = { least: 10, most: 120 };

const isAction = (episode: Episode) => episode.behaviour !== undefined;

export function Timeline({ visit, agent }: { visit: Visit; agent: AgentView }) {
  const { id, behaviour, action } = agent;
  async function more(last: EventPage | undefined): Promise<EventPage> {
    const page = await visit.scene.events({ agent: id, after: last?.next, limit: EVENTS.asked });
    return { ...page, events: [...(last?.events ?? []), ...page.events].slice(-EVENTS.kept) };
  }
  const story = storyOf(useFresh(visit, more, 600)?.events ?? []);
  // In a crowd, the events that a scene keeps may not reach back to the start of the present action.
  if (action && !story.some(isAction)) story.unshift({ seq: 0, from: action.since, text: action.name, behaviour });
  const now = Math.max(visit.t, story.at(-1)?.from ?? 0);
  const span = Math.min(SPAN.most, Math.max(SPAN.least, now - (story[0]?.from ?? now)));
  const percent = (t: number) => `${Math.max(0, 1 - (now - t) / span) * 100}%`;
  const colourOf = (episode: Episode) => visit.colourOf(episode.behaviour ?? behaviour);

  return (
    <Section title="Timeline" aside={`last ${duration(span)}`}>
      <div class="strip" aria-hidden="true">
        {story
          .filter((episode) => (episode.to ?? now) >= now - span && (isAction(episode) || episode.tone))
          .map((episode) => {
            const { seq, from, to = now, text, tone } = episode;
            const extent = isAction(episode) && { right: `calc(100% - ${percent(to)})`, background: colourOf(episode) };
            return <span key={seq} class={tone ?? "span"} title={text} style={{ left: percent(from), ...extent }} />;
          })}
      </div>
      <ol class="story">
        {story
          .slice(-MOST_LISTED)
          .reverse()
          .map((episode) => (
            <li key={episode.seq} class={episode.tone ?? (isAction(episode) ? "" : "faint")}>
              <time>{ago(episode.from, now)}</time>{" "}
              <Dot colour={isAction(episode) ? colourOf(episode) : "transparent"} />
              <span>{episode.text}</span>{" "}
              <span class="faint">
                {episode.note ?? (isAction(episode) && duration((episode.to ?? now) - episode.from))}
              </span>
            </li>
          ))}
      </ol>
    </Section>
  );
}
