import { useEffect } from "preact/hooks";
import type { Draft } from "./draft.ts";

/** Ctrl or Cmd with Z, Shift Z, Y and S. */
export function useShortcuts(draft: Draft, review: () => void): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
      const key = event.key.toLowerCase();
      const target = event.target as HTMLElement;
      if (key === "s") {
        // Leaving a box commits what is typed in it.
        if (target instanceof HTMLInputElement) target.blur();
        review();
      } else if (target.dataset.typed || (key !== "z" && key !== "y")) return;
      else if (key === "z" && !event.shiftKey) draft.undo();
      else draft.redo();
      event.preventDefault();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [draft]);
}
