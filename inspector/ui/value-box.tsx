import { useId, useState } from "preact/hooks";
import type { Json } from "../../schemas/common.ts";
import type { Notation } from "../text/notation.ts";
import { messageOf } from "./notices.tsx";

interface Props {
  id?: string;
  label?: string;
  value: Json | undefined;
  notation: Notation;
  placeholder?: string;
  suggestions?: string[];
  /** Gets undefined for an emptied box. If it throws, what was typed stays, with the error under it. */
  onCommit: (value: Json | undefined) => unknown;
}

/** A box that commits on Enter or on leaving, and that a change of `value` does not disturb while it is typed in. */
export function ValueBox({ id, label, value, notation, placeholder, suggestions = [], onCommit }: Props) {
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();
  const listId = useId();

  function reset(): void {
    setTyped(undefined);
    setError(undefined);
  }

  async function commit(text: string): Promise<void> {
    try {
      await onCommit(text === "" ? undefined : notation.read(text));
      reset();
    } catch (refusal) {
      setError(messageOf(refusal));
    }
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
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget.value.trim())}
        onKeyDown={(event) => event.key === "Escape" && reset()}
      />
      <Suggestions id={listId} names={suggestions} />
      {error && (
        <p class="finding error" role="alert">
          {error}
        </p>
      )}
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
