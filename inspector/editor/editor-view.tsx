import { useEffect, useLayoutEffect } from "preact/hooks";
import { address } from "../address.ts";
import type { Visit } from "../visit.ts";
import { EditorBar } from "./editor-bar.tsx";
import { EditorMap } from "./editor-map.tsx";
import { FindingsView } from "./findings-view.tsx";
import { FormView } from "./form-view.tsx";
import { OutlineView } from "./outline-view.tsx";
import { SourceView } from "./source-view.tsx";

const QUIET_MS_BEFORE_CHECK = 200;

export function EditorView({ visit }: { visit: Visit }) {
  const { editor } = visit;
  const path = address.value.edit ?? "";
  useLayoutEffect(() => {
    editor.draft.selected.value = path;
  }, [path]);

  return (
    <main class="editor">
      <EditorBar editor={editor} name={visit.id} />
      <OutlineView editor={editor} />
      <FormView editor={editor} />
      <EditorMap visit={visit} />
      <div class="text">
        <SourceView editor={editor} />
        <FindingsView editor={editor} />
      </div>
      <Checker visit={visit} />
    </main>
  );
}

/**
 * Asks for a dry run whenever the draft or the scene's world has changed. A failure needs no word: the banner says when
 * the server is away.
 */
function Checker({ visit: { editor, feed } }: { visit: Visit }) {
  const { text, settled, reading, remote } = editor.draft;
  const isLive = feed.link.value.is === "live";
  useEffect(() => {
    if (text.value !== settled.value || reading.value.unreadable || !isLive) return;
    const timer = setTimeout(() => editor.dryRun().catch(() => {}), QUIET_MS_BEFORE_CHECK);
    return () => clearTimeout(timer);
  }, [text.value, settled.value, remote.value, isLive]);
  return null;
}
