import type { ClockPatch } from "../schemas/http.ts";
import { address, editHref, hrefOf } from "./address.ts";
import { Editable } from "./past/editable.tsx";
import type { SceneModel } from "./scene-model.ts";
import { Button } from "./ui/button.tsx";
import { Icon } from "./ui/icon.tsx";
import { Bar } from "./ui/section.tsx";
import { TopBar } from "./ui/top-bar.tsx";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 10, 60];
const CONNECTION_LABELS = {
  connecting: "Connecting",
  live: "Live",
  lost: "Reconnecting",
  closed: "Closed",
  past: "Past",
};

export function SceneBar({ model }: { model: SceneModel }) {
  const here = address.value;
  const { draft } = model.editor;
  const { status } = model.feed.connection.value;
  const connection = status === "live" && model.playback.shown.value ? "past" : status;
  return (
    <TopBar>
      <h1>{model.id}</h1>
      <nav class="tabs" aria-label="View">
        <a href={hrefOf({ ...here, edit: undefined })} aria-current={here.edit === undefined && "page"}>
          <Icon name="eye" />
          Watch
        </a>
        <a href={editHref(draft.selected.value)} aria-current={here.edit !== undefined && "page"}>
          <Icon name="pencil" />
          Edit
          {draft.isChanged.value && <span class="flag changed" title="There are edits to apply" />}
        </a>
      </nav>
      <span class="spacer" />
      {model.isReady.value && <Clock model={model} />}
      <span class={`link ${connection}`}>{CONNECTION_LABELS[connection]}</span>
    </TopBar>
  );
}

function Clock({ model }: { model: SceneModel }) {
  const { clock, interrupts } = model.summary;
  const setClock = (change: ClockPatch) => model.act((scene) => scene.patch({ clock: change }));
  const step = (seconds: number) =>
    model.act(async (scene) => {
      if (clock.mode === "realtime" && !clock.paused) await scene.patch({ clock: { paused: true } });
      await scene.advance(seconds);
    });

  return (
    <div class="clock-bar">
      {model.hasInterrupts && (
        <div class="cap" title="Agents that hold an interrupt, and the cap on them">
          <span>Interrupts</span>
          {interrupts.maxConcurrent > 0 && <Bar part={interrupts.active / interrupts.maxConcurrent} />}
          <b>{interrupts.enabled ? `${interrupts.active} / ${interrupts.maxConcurrent || "∞"}` : "off"}</b>
        </div>
      )}
      <div class="clock" role="timer" aria-label="Game time">
        <span class="date">
          {clock.weekday} {clock.date ?? `${clock.dayOfSeason} ${clock.season}, year ${clock.year}`} ·
        </span>{" "}
        <span>Day {clock.day}</span> <b>{clock.time}</b> <span class="seconds">{model.t.toFixed(1)} s</span>
      </div>
      <Editable class="buttons">
        {clock.mode === "realtime" && (
          <Button
            icon={clock.paused ? "play" : "pause"}
            label={clock.paused ? "Run the clock" : "Pause the clock"}
            look={clock.paused ? "primary" : undefined}
            onClick={() => setClock({ paused: !clock.paused })}
          />
        )}
        <Button icon="step" label="Step one tick" onClick={() => step(clock.tick)} />
        <Button label="Step 1 s" onClick={() => step(1)}>
          +1 s
        </Button>
        {clock.mode === "realtime" ? (
          <select
            aria-label="Speed"
            value={clock.speed}
            onChange={(event) => setClock({ speed: Number(event.currentTarget.value) })}
          >
            {[...new Set([...SPEEDS, clock.speed])].map((speed) => (
              <option key={speed} value={speed}>
                {speed}×
              </option>
            ))}
          </select>
        ) : (
          <Button label="Step 10 s" onClick={() => step(10)}>
            +10 s
          </Button>
        )}
      </Editable>
    </div>
  );
}
