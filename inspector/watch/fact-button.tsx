import { useState } from "preact/hooks";
import type { Point } from "../../src/client/index.ts";
import { onMap } from "../../src/core/position.ts";
import type { SceneModel } from "../scene-model.ts";
import { commaList } from "../text/notation.ts";
import { Button } from "../ui/button.tsx";
import { FormDialog, TextField } from "../ui/form-dialog.tsx";
import { announce } from "../ui/notices.tsx";
import { count } from "../ui/words.ts";
import { namesIn } from "../world-facts.ts";

interface Props {
  model: SceneModel;
  /** What the form starts with. */
  start: { about?: string; at?: string; to?: string };
}

/** Raises a fact, as the game would. A world with no kinds of fact has no button. */
export function FactButton({ model, start }: Props) {
  const [isOpen, setOpen] = useState(false);
  const kinds = namesIn(model.world.value, "facts");
  if (kinds.length === 0) return null;
  const players = model.entities.flatMap(({ id, player }) => (player ? id : []));

  async function raise({ kind = "", about, at, to }: Record<string, string>): Promise<void> {
    const { learned } = await model.scene.fact({
      kind,
      about: about || undefined,
      at: at?.includes(",")
        ? onMap(commaList(true).read(at) as Point, model.floors.shown.value?.name)
        : at || undefined,
      to: to ? to.split(",").map((id) => id.trim()) : undefined,
    });
    announce(learned.length > 0 ? "good" : "warn", `${count(learned.length, "agent")} learned of the ${kind}.`);
    model.feed.markChanged();
    setOpen(false);
  }

  return (
    <>
      <Button look="chip" onClick={() => setOpen(true)}>
        Raise a fact…
      </Button>
      {isOpen && (
        <FormDialog title="Raise a fact" verb="Raise" onSubmit={raise} onClose={() => setOpen(false)}>
          <TextField label="Kind" name="kind" start={kinds[0]} suggestions={kinds} isRequired />
          <TextField label="About whom" name="about" start={start.about ?? players[0]} suggestions={players} />
          <TextField label="Witnessed at" name="at" start={start.at} example="an id, or 3, 4" />
          <TextField label="Told to" name="to" start={start.to} example="agents, with commas between" />
        </FormDialog>
      )}
    </>
  );
}
