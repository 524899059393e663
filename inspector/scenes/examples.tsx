import { useEffect, useState } from "preact/hooks";
import { type TownsfolkClient, TownsfolkError } from "../../src/client/index.ts";
import { go } from "../address.ts";
import { freshName } from "../text/data.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { attempt, messageOf } from "../ui/notices.tsx";
import { Prose } from "../ui/prose.tsx";
import { titled } from "../ui/words.ts";

const EMPTY = "# Nothing yet: build a world in the editor.\nversion: 1\n";

/** The first sentence of the comment that opens a world. */
function blurbOf(text: string): string {
  const comments = /^(?:#.*\n)+/.exec(text.replace(/^# *yaml-language-server.*\n+/, ""))?.[0] ?? "";
  return comments.replace(/^# ?/gm, "").split(/(?<=\.)\s/)[0] ?? "";
}

export function Examples({ server, taken }: { server: TownsfolkClient; taken: string[] }) {
  const [examples, setExamples] = useState<[name: string, text: string][]>([]);
  const [chosen, setChosen] = useState<[name: string, text: string]>();
  useEffect(() => {
    attempt(async () => setExamples(Object.entries(await (await fetch("inspector/examples.json")).json())));
  }, []);

  return (
    <>
      <header>
        <h2>Start a scene from an example</h2>
      </header>
      <ul class="cards">
        {[...examples, ["empty", EMPTY] as const].map(([name, text]) => (
          <li key={name}>
            <button type="button" class="card example" onClick={() => setChosen([name, text])}>
              <b>{titled(name.replaceAll("-", " "))}</b>{" "}
              <span>
                <Prose text={blurbOf(text)} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      {chosen && (
        <NewScene
          server={server}
          name={freshName(chosen[0], taken)}
          text={chosen[1]}
          onClose={() => setChosen(undefined)}
        />
      )}
    </>
  );
}

function NewScene(props: { server: TownsfolkClient; name: string; text: string; onClose: () => void }) {
  const [error, setError] = useState<string>();

  async function create(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const id = String(new FormData(event.currentTarget as HTMLFormElement).get("id")).trim();
    try {
      const scene = props.server.scene(id);
      // The same request updates a scene that exists, and the list may not show them all.
      if (await scene.get().then(() => true, unlessMissing)) return setError("There is a scene of that name already.");
      await scene.put(props.text);
      go({ scene: id, edit: props.text === EMPTY ? "" : undefined });
    } catch (refusal) {
      setError(messageOf(refusal));
    }
  }

  return (
    <Dialog title="New scene" onClose={props.onClose}>
      <form onSubmit={create}>
        <label>
          Name
          <input name="id" defaultValue={props.name} autocomplete="off" required />
        </label>
        {error && (
          <p class="finding error" role="alert">
            {error}
          </p>
        )}
        <footer class="buttons">
          <Button onClick={props.onClose}>Cancel</Button>
          <Button look="primary">Create</Button>
        </footer>
      </form>
    </Dialog>
  );
}

function unlessMissing(error: unknown): false {
  if (error instanceof TownsfolkError && error.status === 404) return false;
  throw error;
}
