import { useEffect, useRef, useState } from "preact/hooks";
import { Failure } from "../ui/prose.tsx";
import type { Editor } from "./editor.ts";

const NOT_LOADED = "The text view could not be loaded. Reload the page once the server is back: your edits are kept.";

/** The world's text. CodeMirror is larger than the rest of the page, so it is fetched only when the editor opens. */
export function SourceView({ editor }: { editor: Editor }) {
  const host = useRef<HTMLDivElement>(null);
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => {
    const element = host.current as HTMLDivElement;
    const mounting = import("./code/code-view.ts").then(
      ({ mountCodeView }) => mountCodeView(element, editor),
      () => setFailed(true),
    );
    return () => void mounting.then((unmount) => unmount?.());
  }, [editor]);
  return hasFailed ? <Failure text={NOT_LOADED} /> : <div key={editor} ref={host} class="source" />;
}
