import { useState } from "preact/hooks";
import { OWN_OBJECT, ownSceneOf } from "../../schemas/own.ts";
import type { Place } from "../../src/client/index.ts";
import { hrefOf } from "../address.ts";
import type { SceneModel } from "../scene-model.ts";
import { commaList } from "../text/notation.ts";
import { Button } from "../ui/button.tsx";
import { FormDialog, TextField } from "../ui/form-dialog.tsx";
import { Icon } from "../ui/icon.tsx";
import { attempt } from "../ui/notices.tsx";
import { PanelHead } from "./panel-head.tsx";
import { usePolled } from "./use-polled.ts";

const MAX = { suggested: 100, events: 2_000 };

export function TravelButton({ model, id }: { model: SceneModel; id: string }) {
  const [destinations, setDestinations] = useState<string[]>();
  const close = () => setDestinations(undefined);

  async function open(): Promise<void> {
    const { scenes } = await model.server.scenes({ limit: MAX.suggested });
    setDestinations([...scenes.map((scene) => scene.id).filter((other) => other !== model.id), OWN_OBJECT]);
  }
  async function travel({ to = "", at }: Record<string, string>): Promise<void> {
    await model.api.agent(id).travel({ to, at: at ? (commaList(true).read(at) as Place) : undefined });
    close();
  }

  return (
    <>
      <Button look="chip" onClick={() => attempt(open)}>
        Travel…
      </Button>
      {destinations && (
        <FormDialog title={`Send ${id} to another scene`} verb="Travel" onSubmit={travel} onClose={close}>
          <TextField
            label="Scene"
            name="to"
            example={`An id, or ${OWN_OBJECT}`}
            suggestions={destinations}
            isRequired
          />
          <TextField label="Arriving at" name="at" example="An id there, or x, y" />
        </FormDialog>
      )}
    </>
  );
}

/** Shown for a selected id that is not in the scene. If an agent of that id travelled, this links to where it went. */
export function AwayPanel({ model, id }: { model: SceneModel; id: string }) {
  const events = usePolled(model, () => model.scene.events({ agent: id, limit: MAX.events }), 5_000)?.events;
  const last = events?.findLast(
    ({ type, t }) => t <= model.t && (type.startsWith("travel.") || type === "agent.spawned"),
  );
  const to = last?.type === "travel.started" && (last.to === OWN_OBJECT ? ownSceneOf(id) : last.to);
  return (
    <>
      <PanelHead id={id} mark={<Icon name="person" />}>
        <span class="chip">not here</span>
      </PanelHead>
      <p class="why">
        {to ? (
          <>
            It has travelled to <a href={hrefOf({ scene: to, select: id })}>{to}</a>.
          </>
        ) : (
          `This scene ${model.playback.shown.value ? "had" : "has"} no agent or entity with this id.`
        )}
      </p>
    </>
  );
}
