import { useId } from "preact/hooks";
import type { Json } from "../../schemas/common.ts";
import type { Notation } from "../text/notation.ts";
import { Failure } from "./prose.tsx";
import { usePendingInput } from "./use-pending-input.ts";

interface Props {
  id?: string;
  label?: string;
  value: Json | undefined;
  notation: Notation;
  placeholder?: string;
  suggestions?: string[];
  /** Receives undefined for an emptied box. If this throws, the typed text stays, with the error under it. */
  onCommit: (value: Json | undefined) => unknown;
}

/** A text box that commits on Enter or on blur. A change of `value` does not disturb what is being typed. */
export function ValueBox({ id, label, value, notation, placeholder, suggestions = [], onCommit }: Props) {
  const listId = useId();
  const {
    entry: typed,
    error,
    enter,
    commit,
  } = usePendingInput((text: string) => onCommit(text.trim() === "" ? undefined : notation.read(text.trim())));

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") enter(undefined);
    if (event.key !== "Enter" || event.isComposing) return;
    // Enter retries a value that was refused.
    if (error) enter(typed);
    commit();
  }

  return (
    <div class="value-box">
      <input
        id={id}
        aria-label={label}
        aria-invalid={error !== undefined}
        data-typed={typed !== undefined || undefined}
        value={typed ?? (value === undefined ? "" : notation.print(value))}
        placeholder={placeholder}
        list={suggestions.length > 0 ? listId : undefined}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => enter(event.currentTarget.value)}
        onChange={commit}
        onBlur={commit}
        onKeyDown={onKeyDown}
      />
      <Suggestions id={listId} names={suggestions} />
      <Failure text={error} />
    </div>
  );
}

export const Suggestions = ({ id, names }: { id: string; names: string[] }) =>
  names.length > 0 && (
    <datalist id={id}>
      {names.map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
