import { useRef, useState } from "preact/hooks";
import { formatOf, textOf } from "../../src/document/text.ts";
import { Button } from "../ui/button.tsx";
import { download } from "../ui/download.ts";
import { attempt } from "../ui/notices.tsx";
import { count } from "../ui/words.ts";
import { ApplyDialog } from "./apply-dialog.tsx";
import type { Editor } from "./editor.ts";
import { IncludedNote, includedIn } from "./included-note.tsx";
import { useShortcuts } from "./use-shortcuts.ts";

function stateOf({ draft, lastDryRun, diagnostics }: Editor): [tone: string, words: string] {
  const errors = diagnostics.value.filter(({ severity }) => severity === "error").length;
  const conflicts = draft.conflicts.value.length;
  if (conflicts > 0) return ["warn", `${count(conflicts, "conflict")} with someone else's update`];
  if (errors > 0) return ["bad", count(errors, "error")];
  if (!draft.isChanged.value) return ["", "The scene runs this world"];
  const isChecked = lastDryRun.value?.text === draft.text.value && lastDryRun.value.over === draft.remote.value;
  return isChecked ? ["good", "Ready to apply"] : ["", "Checking…"];
}

export function EditorBar({ editor, name }: { editor: Editor; name: string }) {
  const { draft } = editor;
  const [isApplying, setApplying] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);
  const [tone, state] = stateOf(editor);
  const included = includedIn(draft.world);
  const canUndo = !draft.undoSteps.isEmpty.value || draft.text.value !== draft.settled.value;
  useShortcuts(editor, () => setApplying(draft.isChanged.value));

  async function open(input: HTMLInputElement): Promise<void> {
    const bytes = await input.files?.[0]?.arrayBuffer();
    input.value = "";
    if (bytes) draft.replace(textOf(new Uint8Array(bytes)));
  }

  function downloadDraft(): void {
    const text = draft.text.value;
    download(`${name}${included.length > 0 ? ".joined" : ""}.${formatOf(text)}`, text);
  }

  return (
    <div class="editor-bar buttons">
      <Button icon="undo" label="Undo" disabled={!canUndo} onClick={() => editor.revert("undo")} />
      <Button icon="redo" label="Redo" disabled={draft.redoSteps.isEmpty.value} onClick={() => editor.revert("redo")} />
      <span class={`chip ${tone}`}>{state}</span>
      <span class="spacer" />
      <input
        ref={chooser}
        type="file"
        accept=".yaml,.yml,.json,.jsonc"
        hidden
        onChange={({ currentTarget }) => attempt(() => open(currentTarget))}
      />
      <Button
        look="quiet"
        label="Discard edits"
        disabled={!draft.isChanged.value}
        onClick={() => attempt(() => draft.discard())}
      >
        <span>
          Discard<span class="wordy"> edits</span>
        </span>
      </Button>
      <Button icon="upload" label="Open a file" onClick={() => chooser.current?.click()}>
        <span class="wordy">Open a file</span>
      </Button>
      <Button icon="download" label="Download" onClick={downloadDraft}>
        <span class="wordy">Download</span>
      </Button>
      <Button look="primary" disabled={!draft.isChanged.value} onClick={() => setApplying(true)}>
        Review and apply
      </Button>
      <IncludedNote included={included} selected={draft.selected.value} />
      {isApplying && <ApplyDialog editor={editor} onClose={() => setApplying(false)} />}
    </div>
  );
}
