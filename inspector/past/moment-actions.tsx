import { useState } from "preact/hooks";
import type { HistoryView, Rollback } from "../../schemas/history.ts";
import type { AgentView } from "../../src/client/index.ts";
import { gameTimeAt } from "../../src/clock/spans.ts";
import { address } from "../address.ts";
import type { SceneModel } from "../scene-model.ts";
import { Button } from "../ui/button.tsx";
import { download } from "../ui/download.ts";
import { FormDialog } from "../ui/form-dialog.tsx";
import { announce, attempt } from "../ui/notices.tsx";
import { duration } from "../ui/words.ts";
import type { PastScene } from "./past-scene.ts";
import { replayTestOf } from "./replay-test.ts";

/** A downloaded test plays this many scene seconds, and with no agent selected checks this many. */
const TEST = { seconds: 60, agents: 20 };

interface Props {
  model: SceneModel;
  history: HistoryView;
}

/** What can be done from the moment that is shown. */
export function MomentActions({ model, history, past }: Props & { past: PastScene }) {
  const [to, setTo] = useState<number>();

  async function downloadTest(): Promise<void> {
    const { t } = past;
    const { select = "" } = address.value;
    const ids = past.agents.has(select) ? [select] : [...past.agents.keys()].slice(0, TEST.agents);
    const agents = ids.map((id) => past.agent(id) as AgentView);
    const recording = await model.scene.recording({
      from: Math.min(t, Math.max(history.from, t - TEST.seconds)),
      to: t,
    });
    const title = `${ids.length === 1 ? ids[0] : model.id} at ${gameTimeAt(history.spans, t)}`;
    const text = replayTestOf({ title, recording, agents, hasExtensions: history.hasExtensions });
    download(`${model.id}-${Math.floor(t)}s.test.js`, text);
  }

  function askToRollBack(): void {
    model.playback.pause();
    setTo(past.t);
  }

  return (
    <>
      <Button icon="download" onClick={() => attempt(downloadTest)}>
        Download a test
      </Button>
      <Button icon="undo" onClick={askToRollBack}>
        Roll back…
      </Button>
      {to !== undefined && (
        <FormDialog
          title={`Roll ${model.id} back to ${gameTimeAt(history.spans, to)}?`}
          verb="Roll back"
          onSubmit={() => rollBack(model, { to })}
          onClose={() => setTo(undefined)}
        >
          <p>
            The scene loses its last {duration(model.playback.now - to)}, for every player, and goes on with the world
            that it had then. Travellers stay where they are, and nothing that was sent to the game is taken back. This
            can be undone.
          </p>
        </FormDialog>
      )}
    </>
  );
}

/** Offers to undo the latest rollback or loaded save. */
export function UndoButton({ model, history }: Props) {
  const [jump, setJump] = useState<HistoryView["undo"][number]>();
  const latest = history.undo.at(-1);
  const nameOf = ({ cause }: { cause: string }) => (cause === "save" ? "loaded save" : "rollback");
  const close = () => setJump(undefined);
  return (
    <>
      {latest && (
        <Button icon="redo" onClick={() => setJump(latest)}>
          Undo the {nameOf(latest)}…
        </Button>
      )}
      {jump && (
        <FormDialog
          title={`Undo the ${nameOf(jump)}?`}
          verb="Undo"
          onSubmit={() => rollBack(model, { undo: jump.id }).then(close)}
          onClose={close}
        >
          <p>
            It took the scene from {jump.from} s to {jump.to} s. The scene goes back to {jump.from} s as it was then,
            and loses what has happened since. This can be undone too.
          </p>
        </FormDialog>
      )}
    </>
  );
}

async function rollBack(model: SceneModel, rollback: Rollback): Promise<void> {
  const { clock } = await model.scene.rollback(rollback);
  model.playback.jumpTo(Infinity);
  announce("good", `The scene goes on from day ${clock.day} ${clock.time}.`);
}
