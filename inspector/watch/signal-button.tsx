import { useId, useState } from "preact/hooks";
import type { AgentClient, Json } from "../../src/client/index.ts";
import { DATA } from "../text/notation.ts";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/form-dialog.tsx";
import { signalsIn } from "./world-facts.ts";

/** Sends an agent a signal, as the game would. */
export function SignalButton({ world, agent }: { world: Json; agent: Pick<AgentClient, "signal"> }) {
  const [isOpen, setOpen] = useState(false);
  const listId = useId();
  const names = isOpen ? signalsIn(world) : [];

  async function send({ name = "", data }: Record<string, string>): Promise<void> {
    await agent.signal({ name, data: data ? DATA.read(data) : undefined });
    setOpen(false);
  }

  return (
    <>
      <Button look="chip" onClick={() => setOpen(true)}>
        Signal…
      </Button>
      {isOpen && (
        <FormDialog title="Send a signal" verb="Send" onSubmit={send} onClose={() => setOpen(false)}>
          <label>
            Name
            <input name="name" defaultValue={names[0]} list={listId} autocomplete="off" required />
          </label>
          <datalist id={listId}>
            {names.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
          <label>
            Data
            <input name="data" placeholder="{ from: [3, 4], amount: 10 }" autocomplete="off" spellcheck={false} />
          </label>
        </FormDialog>
      )}
    </>
  );
}
