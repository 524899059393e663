import { useEffect } from "preact/hooks";
import type { Editor } from "./editor.ts";

/** Binds undo (Ctrl or Cmd Z), redo (with Shift, or Y) and review (S). */
export function useShortcuts(editor: Editor, review: () => void): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
      const key = event.key.toLowerCase();
      const target = event.composedPath()[0] as HTMLElement;
      // A box with uncommitted text, and the text view's search box, have the browser's own undo.
      const hasOwnUndo = target.dataset.typed || target.matches(".cm-textfield");
      if (key === "s") {
        // Leaving a box commits what is typed in it.
        if (target instanceof HTMLInputElement) target.blur();
        review();
      } else if (hasOwnUndo || (key !== "z" && key !== "y")) return;
      else editor.revert(key === "z" && !event.shiftKey ? "undo" : "redo");
      event.preventDefault();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [editor]);
}
