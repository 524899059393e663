import { useEffect, useLayoutEffect } from "preact/hooks";
import { address } from "../address.ts";
import type { SceneModel } from "../scene-model.ts";
import { DiagnosticsView } from "./diagnostics-view.tsx";
import { EditorBar } from "./editor-bar.tsx";
import { EditorMap } from "./editor-map.tsx";
import { FormView } from "./form-view.tsx";
import { OutlineView } from "./outline-view.tsx";
import { SourceView } from "./source-view.tsx";

const QUIET_MS_BEFORE_CHECK = 200;

export function EditorView({ model }: { model: SceneModel }) {
  const { editor } = model;
  const path = address.value.edit ?? "";
  useLayoutEffect(() => {
    editor.draft.selected.value = path;
  }, [path]);

  return (
    <main class="editor">
      <EditorBar editor={editor} name={model.id} />
      <OutlineView editor={editor} />
      <FormView editor={editor} />
      <EditorMap model={model} />
      <div class="text">
        <SourceView editor={editor} />
        <DiagnosticsView editor={editor} />
      </div>
      <Checker model={model} />
    </main>
  );
}

/**
 * Asks for a dry run whenever the draft or the scene's world has changed. Failures are ignored, since the banner
 * already reports a lost server.
 */
function Checker({ model: { editor, feed } }: { model: SceneModel }) {
  const { text, settled, parsed, remote } = editor.draft;
  const isLive = feed.connection.value.status === "live";
  useEffect(() => {
    if (text.value !== settled.value || parsed.value.unreadable || !isLive) return;
    const timer = setTimeout(() => editor.dryRun().catch(() => {}), QUIET_MS_BEFORE_CHECK);
    return () => clearTimeout(timer);
  }, [text.value, settled.value, remote.value, isLive]);
  return null;
}
