// Each scene's draft. Unapplied edits are kept in the tab's storage, so they outlive a reload.
import { effect } from "@preact/signals";
import { announce } from "../ui/notices.tsx";
import { readStored, store } from "../ui/storage.ts";
import { Draft, type SavedDraft } from "./draft.ts";

const NOT_STORED = "The browser cannot store this draft, so a reload would lose it. Apply it or download it.";

const drafts = new Map<string, Draft>();

const nameOf = (scene: string) => `draft.${scene}`;

export function draftOf(scene: string): Draft {
  const draft = drafts.get(scene) ?? restore(scene);
  drafts.set(scene, draft);
  return draft;
}

function restore(scene: string): Draft {
  const stored = readStored("sessionStorage", nameOf(scene));
  const draft = new Draft(stored ? JSON.parse(stored) : undefined);
  let hasWarned = false;
  effect(() => {
    const saved: SavedDraft = { text: draft.settled.value, base: draft.base.value, sent: draft.sent.value };
    const json = saved.text === saved.base ? undefined : JSON.stringify(saved);
    if (store("sessionStorage", nameOf(scene), json) || !json || hasWarned) return;
    hasWarned = true;
    announce("warn", NOT_STORED);
  });
  return draft;
}

export function forgetDraftOf(scene: string): void {
  drafts.delete(scene);
  store("sessionStorage", nameOf(scene), undefined);
}

/** Stores what is still being typed, and has the browser ask first, since closing the tab would lose the drafts. */
export function beforeUnload(event: Event): void {
  for (const draft of drafts.values()) {
    draft.settle();
    if (draft.isChanged.value) event.preventDefault();
  }
}
