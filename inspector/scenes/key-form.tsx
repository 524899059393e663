import { useState } from "preact/hooks";
import { acceptKey, cleanKey, clientWith } from "../key.ts";
import { Button } from "../ui/button.tsx";
import { messageOf } from "../ui/notices.tsx";
import { Failure } from "../ui/prose.tsx";

export function KeyForm() {
  const [error, setError] = useState<string>();

  async function open(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const given = String(new FormData(event.currentTarget as HTMLFormElement).get("key"));
    try {
      await clientWith(cleanKey(given)).scenes({ limit: 1 });
      acceptKey(given);
    } catch (refusal) {
      setError(messageOf(refusal));
    }
  }

  return (
    <main class="waiting">
      <form class="card key-form" onSubmit={open}>
        <h1>See the town, and why anyone does anything</h1>
        <p class="hint">
          <code>npm start</code> or <code>townsfolk dev</code> prints this server's key. On a deployed Worker it is the{" "}
          <code>TOWNSFOLK_KEY</code> secret. It is kept in this tab only.
        </p>
        <label>
          Key
          <input
            name="key"
            type="password"
            autocomplete="current-password"
            required
            onInput={() => setError(undefined)}
          />
        </label>
        <Failure text={error} />
        <Button look="primary">Open the inspector</Button>
      </form>
    </main>
  );
}
