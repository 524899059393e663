import { Draft } from "./draft.ts";

const drafts = new Map<string, Draft>();

/** Edits wait here while the user looks at another scene. */
export function draftOf(scene: string): Draft {
  const draft = drafts.get(scene) ?? new Draft();
  drafts.set(scene, draft);
  return draft;
}

export const forgetDraftOf = (scene: string) => drafts.delete(scene);

export const hasUnappliedEdits = () => [...drafts.values()].some((draft) => draft.isChanged.value);
