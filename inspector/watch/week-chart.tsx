import { useMemo } from "preact/hooks";
import type { AgentView } from "../../src/client/index.ts";
import { DAY } from "../../src/core/clock.ts";
import { secondsIntoDay } from "../../src/core/time-of-day.ts";
import { editHref } from "../address.ts";
import { behaviourColours } from "../map/palette.ts";
import type { SceneModel } from "../scene-model.ts";
import { pathOf } from "../text/data.ts";
import { Section } from "../ui/section.tsx";
import { type Span, weekOf } from "./week.ts";

const HOURS_MARKED = [0, 6, 12, 18];

const percent = (part: number) => `${part * 100}%`;
const timeOf = (second: number) => new Date(second * 1000).toISOString().slice(11, 16);

/** An agent's schedule over the week, with the time of day and the present entry marked. */
export function WeekChart({
  model,
  schedule,
  entry,
}: {
  model: SceneModel;
  schedule: string;
  entry: AgentView["entry"];
}) {
  const world = model.world.value;
  const week = useMemo(() => weekOf(world, schedule), [world, schedule]);
  const { clock } = model.summary;
  const now = secondsIntoDay(clock.time) ?? 0;
  const spans = week.flatMap((day) => day.spans);
  const colourOf = behaviourColours([...new Set(spans.map(({ label }) => label))]);
  // An agent on its way to a punctual entry follows it before its hours begin, perhaps tomorrow.
  const today = week.findIndex(({ weekday }) => weekday === clock.weekday);
  const ahead = [
    ...(week[today]?.spans.filter(({ to }) => to > now) ?? []),
    ...(week[(today + 1) % week.length]?.spans ?? []),
  ];
  const present = ahead.find(({ index }) => index === entry?.index);

  const bar = (span: Span) => {
    const { index, label, when, from, to, lane, lanes } = span;
    const style = {
      left: percent(from / DAY),
      width: percent((to - from) / DAY),
      top: percent(lane / lanes),
      height: percent(1 / lanes),
      "--entry": colourOf(label),
    };
    return (
      <a
        key={`${index} ${from}`}
        class={when === undefined ? "" : "conditional"}
        style={style}
        href={editHref(pathOf(["schedules", schedule, index]))}
        title={`${label}, ${timeOf(from)} to ${timeOf(to)}${when === undefined ? "" : `, when ${when}`}`}
        aria-current={span === present && "time"}
      >
        {label}
      </a>
    );
  };

  return (
    <Section title="Week" aside={`${schedule}: ${present?.label ?? "no entry now"}`}>
      <ul class="week">
        <li aria-hidden="true">
          <span />
          <div class="hours">
            {HOURS_MARKED.map((hour) => (
              <span key={hour}>{timeOf(hour * 3_600)}</span>
            ))}
          </div>
        </li>
        {week.map(({ weekday, spans }, day) => (
          <li key={weekday} aria-current={day === today && "date"}>
            <span>{weekday}</span>
            <div class="day">
              {spans.map(bar)}
              {day === today && <span class="now" style={{ left: percent(now / DAY) }} />}
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
