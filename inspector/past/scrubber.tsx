import type { HistoryView } from "../../schemas/history.ts";
import { gameTimeAt, isGameTime, sceneTimeOf } from "../../src/clock/spans.ts";
import { address } from "../address.ts";
import type { SceneModel } from "../scene-model.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { attempt } from "../ui/notices.tsx";
import { ago } from "../ui/words.ts";
import { MomentActions, UndoButton } from "./moment-actions.tsx";

const SPEEDS = [0.25, 1, 4, 10, 60];
const SKIP_SECONDS = 10;

/** The scene time of "day 3 14:00", "14:00" or "90s". */
function sceneTimeIn({ spans, from }: HistoryView, now: number, text: string): number {
  const seconds = /^(\d+(?:\.\d+)?)\s*s$/.exec(text.trim())?.[1];
  if (!seconds && !isGameTime(text)) throw new Error('Give a time such as "day 3 14:00", "14:00" or "90s".');
  const toNow = spans.map((span, i) => (i === spans.length - 1 ? { ...span, to: now } : span));
  const t = seconds ? Number(seconds) : sceneTimeOf(toNow, text);
  if (t !== undefined && t >= from && t <= now) return t;
  throw new Error(
    `${text} is not kept; the history runs from ${gameTimeAt(spans, from)} to ${gameTimeAt(spans, now)}.`,
  );
}

/** Moves the map and the panels to any moment that the scene keeps. */
export function Scrubber({ model }: { model: SceneModel }) {
  const { playback } = model;
  const history = playback.history.value;
  if (history?.off) return <p class="scrubber hint">This scene keeps no history: {history.off}.</p>;
  if (!history) return <div class="scrubber" />;

  const past = playback.shown.value;
  const { now } = playback;
  const isPlaying = playback.isPlaying.value;
  const { tick } = model.summary.clock;
  // The handle follows the pointer at once, though the moment takes a while to come.
  const t = (isPlaying ? past?.t : address.value.at) ?? now;
  const skip = (seconds: number) => () => playback.jumpTo(t + seconds);
  const [first, last] = [Math.floor(history.from), Math.ceil(now)];

  function goToTyped(event: SubmitEvent): void {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget as HTMLFormElement).get("time"));
    attempt(() => playback.jumpTo(sceneTimeIn(history as HistoryView, now, text)));
  }

  return (
    <section class="scrubber" aria-label="History">
      <div class="buttons">
        <Button
          look="quiet"
          label={`Back ${SKIP_SECONDS} s`}
          disabled={t <= history.from}
          onClick={skip(-SKIP_SECONDS)}
        >
          −{SKIP_SECONDS} s
        </Button>
        <Button look="quiet" icon="stepBack" label="Back one tick" disabled={t <= history.from} onClick={skip(-tick)} />
        <Button
          look="quiet"
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? "Pause the past" : "Play from here"}
          disabled={!past}
          onClick={() => (isPlaying ? playback.pause() : playback.play())}
        />
        <Button look="quiet" icon="step" label="Forward one tick" disabled={!past} onClick={skip(tick)} />
        <select
          aria-label="Playback rate"
          value={playback.speed.value}
          onChange={(event) => playback.setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {speed}×
            </option>
          ))}
        </select>
      </div>
      <div class="track">
        <time>{gameTimeAt(history.spans, history.from)}</time>
        <input
          type="range"
          aria-label="Moment"
          aria-valuetext={gameTimeAt(history.spans, t)}
          min={first}
          max={last}
          value={t === now ? last : t}
          onInput={(event) => playback.jumpTo(event.currentTarget.valueAsNumber)}
        />
        <time>now</time>
      </div>
      <form onSubmit={goToTyped}>
        <input name="time" aria-label="Go to a time" placeholder="Go to day 3 14:00" autocomplete="off" required />
      </form>
      {!past && <UndoButton model={model} history={history} />}
    </section>
  );
}

/** Says that the page shows the past. */
export function PastBanner({ model }: { model: SceneModel }) {
  const { playback } = model;
  const [past, history] = [playback.shown.value, playback.history.value];
  if (!past || !history) return null;
  const { day, time } = model.summary.clock;
  const age = playback.now - past.t;
  return (
    <section class="past-banner" aria-label="The past">
      <Icon name="clock" />
      <p class="spacer">
        <b>
          This is the past: day {day} {time}
        </b>
        , {age < 1 ? "a moment ago" : `${ago(past.t, playback.now)} in scene time`}.{" "}
        {past.replayDiffers && <b>The deployed code replays it differently, so this may not be what happened.</b>}
      </p>
      <MomentActions model={model} history={history} past={past} />
      <Button look="primary" onClick={() => playback.jumpTo(Infinity)}>
        Back to now
      </Button>
    </section>
  );
}
