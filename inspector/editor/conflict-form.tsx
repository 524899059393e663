import { FormDialog } from "../ui/form-dialog.tsx";
import type { Draft } from "./draft.ts";
import { excerpt } from "./review.tsx";

const SIDES = [
  ["mine", "Mine"],
  ["theirs", "Theirs"],
] as const;

/** Asks which side wins each value that both this draft and someone else have changed. No side is chosen by default. */
export function ConflictForm({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const merge = async (choices: Record<string, string>) =>
    draft.resolve((path) => (choices[`at ${path}`] === "theirs" ? "theirs" : "mine"));
  return (
    <FormDialog title="Someone else has changed this world" verb="Merge" onSubmit={merge} onClose={onClose}>
      <p>You have both changed the values below. Choose one for each. Every other change is kept from both sides.</p>
      {draft.conflicts.value.map((conflict) => (
        // A choice must not outlast the values that it was made between.
        <fieldset key={JSON.stringify(conflict)} class="conflict">
          <legend>
            <code>{conflict.path || "The whole world"}</code>
          </legend>
          {SIDES.map(([side, label]) => (
            <label key={side}>
              <input type="radio" name={`at ${conflict.path}`} value={side} required />
              {label} {conflict[side] === undefined ? <i>removed</i> : <code>{excerpt(conflict[side])}</code>}
            </label>
          ))}
        </fieldset>
      ))}
    </FormDialog>
  );
}
