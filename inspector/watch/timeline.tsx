import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { AgentView } from "../../src/client/index.ts";
import { gameTimeAt } from "../../src/clock/spans.ts";
import type { SceneModel } from "../scene-model.ts";
import { Button } from "../ui/button.tsx";
import { attempt } from "../ui/notices.tsx";
import { Dot, Section } from "../ui/section.tsx";
import { ago, count, duration } from "../ui/words.ts";
import { Moments } from "./moments.ts";
import { folded, isAction, type TimelineEntry, type TimelineRow, timelineOf } from "./timeline-entries.ts";
import { poll } from "./use-polled.ts";

/** The rows that are listed at first, and that each press of "Earlier" adds. */
const ROWS = 30;
/** The most pages that one press fetches, and the most repeats that an opened row lists. */
const MAX = { pages: 20, repeats: 200 };
/** How many scene seconds the strip shows. */
const SPAN = { min: 10, max: 120 };

const startOf = (row: TimelineRow) => (row[0] as TimelineEntry).from;

export function Timeline({ model, agent: { id, behaviour, action } }: { model: SceneModel; agent: AgentView }) {
  const source = useMemo(() => new Moments(model, id), [model, id]);
  const { history, jumps, shown } = model.playback;
  useEffect(() => poll(model, () => source.catchUp(), 600), [source, jumps.value, !history.value]);
  const [wanted, setWanted] = useState(ROWS);
  const [isFetching, setFetching] = useState(false);
  const held = source.held.value;
  const entries = useMemo(() => timelineOf(held?.moments ?? []), [held?.moments]);
  const rows = useMemo(() => folded(entries), [entries]);

  const now = Math.max(model.t, shown.value ? 0 : (entries.at(-1)?.from ?? 0));
  // What is held may not reach back to the start of the present action.
  const isUnlisted = held && action && !entries.some(isAction);
  const all = isUnlisted ? [[{ seq: 0, from: action.since, text: action.name, behaviour }], ...rows] : rows;
  // In the past, some later rows are listed too, so that the user can go from row to row in both directions.
  const current = all.findLastIndex((row) => startOf(row) <= now);
  const end = Math.min(all.length, current + 1 + ROWS);
  const start = Math.max(0, current + 1 - wanted);

  async function showEarlier(): Promise<void> {
    const isShort = () => folded(timelineOf(source.held.value?.moments ?? [])).length < all.length - start + ROWS;
    setFetching(true);
    await attempt(async () => {
      for (let page = 0; page < MAX.pages && source.held.value?.before !== null && isShort(); page++)
        await source.fetchEarlier();
    });
    setWanted(current + 1 - start + ROWS);
    setFetching(false);
  }

  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current=time]");
    if (!row || !list.current) return;
    const top = row.offsetTop - list.current.scrollTop;
    if (top < 0 || top + row.offsetHeight > list.current.clientHeight) list.current.scrollTop = row.offsetTop;
  }, [shown.value && all[current]?.[0]?.seq]);

  return (
    <Section title="Timeline" aside={all[start] && `since ${timeOf(model, startOf(all[start]), now)}`}>
      <Strip model={model} entries={isUnlisted ? all.flat() : entries} now={now} behaviour={behaviour} />
      <ol class="timeline" ref={list}>
        {all
          .slice(start, end)
          .reverse()
          .map((row) => {
            const props = { model, now, isCurrent: shown.value !== undefined && row === all[current] };
            const first = row[0] as TimelineEntry;
            return row.length > 1 ? (
              <Repeats key={first.seq} row={row} {...props} />
            ) : (
              <Row key={first.seq} entry={first} {...props} />
            );
          })}
      </ol>
      {held && (start > 0 || held.before !== null) && (
        <Button disabled={isFetching} onClick={showEarlier}>
          Earlier
        </Button>
      )}
    </Section>
  );
}

function timeOf({ playback }: SceneModel, t: number, now: number): string {
  const spans = playback.history.value?.spans ?? [];
  return spans.length > 0 ? gameTimeAt(spans, t) : ago(t, now);
}

interface RowProps {
  model: SceneModel;
  now: number;
  isCurrent: boolean;
}

function Row({ model, entry, now, isCurrent }: RowProps & { entry: TimelineEntry }) {
  const { from, to = now, text, tone, note, why, behaviour } = entry;
  const { history } = model.playback;
  return (
    <li
      class={`${tone ?? (isAction(entry) ? "" : "faint")} ${from > now ? "later" : ""}`}
      aria-current={isCurrent && "time"}
    >
      <button type="button" disabled={!!history.value?.off} onClick={() => model.playback.jumpTo(from)}>
        <time>{timeOf(model, from, now)}</time>{" "}
        <Dot colour={isAction(entry) ? model.colourOf(behaviour ?? null) : "transparent"} />
        <span>{text}</span> <span class="faint">{note ?? (isAction(entry) && to >= from && duration(to - from))}</span>
        {why && <small>{why}</small>}
      </button>
    </li>
  );
}

function Repeats({ row, ...props }: RowProps & { row: TimelineRow }) {
  const { model, now, isCurrent } = props;
  const [isOpen, setOpen] = useState(false);
  const [first, last] = [row[0], row.at(-1)] as [TimelineEntry, TimelineEntry];
  const names = useMemo(() => [...new Set(row.map(({ text }) => text))].slice(0, 6).join(", "), [row]);
  const current = isCurrent ? row.findLastIndex(({ from }) => from <= now) : -1;
  const end = isCurrent ? Math.min(row.length, Math.max(MAX.repeats, current + MAX.repeats / 2)) : row.length;
  const listed = isOpen ? row.slice(Math.max(0, end - MAX.repeats), end).reverse() : [];
  return (
    <li class={`repeats ${first.from > now ? "later" : ""}`} aria-current={isCurrent && !isOpen && "time"}>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <time>{timeOf(model, first.from, now)}</time> <span aria-hidden="true">↻</span>
        <span>{names}</span> <span>{count(row.length, "repeat")}</span>
        <small>The same again, until {timeOf(model, last.to ?? last.from, now)}</small>
      </button>
      {isOpen && (
        <ol>
          {listed.map((entry) => (
            <Row key={entry.seq} entry={entry} {...props} isCurrent={entry === row[current]} />
          ))}
          {row.length > listed.length && (
            <li class="hint">Move the scrubber to see the other {row.length - listed.length}.</li>
          )}
        </ol>
      )}
    </li>
  );
}

function Strip(props: { model: SceneModel; entries: TimelineEntry[]; now: number; behaviour: string | null }) {
  const { model, entries, now, behaviour } = props;
  const span = Math.min(SPAN.max, Math.max(SPAN.min, now - (entries[0]?.from ?? now)));
  const percent = (t: number) => `${Math.min(1, Math.max(0, 1 - (now - t) / span)) * 100}%`;
  return (
    <div class="strip" aria-hidden="true" title={`The last ${duration(span)}`}>
      {entries
        .filter((entry) => entry.from <= now && (entry.to ?? now) >= now - span && (isAction(entry) || entry.tone))
        .map((entry) => {
          const { seq, from, to = now, text, tone } = entry;
          const background = model.colourOf(entry.behaviour ?? behaviour);
          const extent = isAction(entry) && { right: `calc(100% - ${percent(to)})`, background };
          return <span key={seq} class={tone ?? "span"} title={text} style={{ left: percent(from), ...extent }} />;
        })}
    </div>
  );
}
