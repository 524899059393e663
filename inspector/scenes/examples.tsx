import { useState } from "preact/hooks";
import type { Json, TownsfolkClient } from "../../src/client/index.ts";
import { readDocument } from "../../src/document/read.ts";
import { go } from "../address.ts";
import { type Preview, Thumbnail } from "../map/thumbnail.tsx";
import { unlessMissing } from "../scene-api.ts";
import { freshName } from "../text/data.ts";
import { FormDialog, TextField } from "../ui/form-dialog.tsx";
import { Prose } from "../ui/prose.tsx";
import { titled } from "../ui/words.ts";
import { previewOfWorld } from "./previews.ts";
import { useLoaded } from "./use-loaded.ts";

const EMPTY = "# Nothing yet: build a world in the editor.\nversion: 1\n";

interface Example {
  name: string;
  text: string;
  /** The comment at the top of the example's world. */
  blurb: string;
  preview: Preview;
}

function exampleOf([name, text]: [string, string]): Example {
  const comments = /^(?:#.*\n)+/.exec(text.replace(/^# *yaml-language-server.*\n+/, ""))?.[0] ?? "";
  return { name, text, blurb: comments.replace(/^# ?/gm, ""), preview: previewOfWorld(readDocument(text) as Json) };
}

async function fetchExamples(): Promise<Example[]> {
  const texts: Record<string, string> = await (await fetch("inspector/examples.json")).json();
  return Object.entries({ ...texts, empty: EMPTY }).map(exampleOf);
}

export function Examples({ server, taken }: { server: TownsfolkClient; taken: string[] }) {
  const { value: examples = [] } = useLoaded(fetchExamples);
  const [chosen, setChosen] = useState<Example>();

  return (
    <>
      <header>
        <h2>Start a scene from an example</h2>
      </header>
      <ul class="cards">
        {examples.map((example) => (
          <li key={example.name}>
            <button type="button" class="card example" onClick={() => setChosen(example)}>
              <Thumbnail preview={example.preview} />
              <b>{titled(example.name.replaceAll("-", " "))}</b>{" "}
              <span>
                <Prose text={example.blurb} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      {chosen && (
        <NewScene
          server={server}
          name={freshName(chosen.name, taken)}
          text={chosen.text}
          onClose={() => setChosen(undefined)}
        />
      )}
    </>
  );
}

function NewScene(props: { server: TownsfolkClient; name: string; text: string; onClose: () => void }) {
  async function create({ id = "" }: Record<string, string>): Promise<void> {
    const scene = props.server.scene(id);
    // PUT would overwrite a scene that exists, and the list may not show every scene.
    if (await scene.get().catch(unlessMissing)) throw new Error("There is a scene of that name already.");
    await scene.put(props.text);
    go({ scene: id, edit: props.text === EMPTY ? "" : undefined });
  }

  return (
    <FormDialog title="New scene" verb="Create" onSubmit={create} onClose={props.onClose}>
      <TextField label="Name" name="id" start={props.name} isRequired />
    </FormDialog>
  );
}
