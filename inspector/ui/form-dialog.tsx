import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { messageOf } from "./notices.tsx";
import { Failure } from "./prose.tsx";
import { Suggestions } from "./value-box.tsx";

interface Props {
  title: string;
  /** The label of the submit button. */
  verb: string;
  /** Receives the text of each named input. If this throws, the dialog stays open and shows the error. */
  onSubmit: (fields: Record<string, string>) => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

export function FormDialog({ title, verb, onSubmit, onClose, children }: Props) {
  const [error, setError] = useState<string>();
  const isSending = useRef(false);

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isSending.current) return;
    const fields = [...new FormData(event.currentTarget as HTMLFormElement)];
    const texts = Object.fromEntries(fields.map(([name, text]) => [name, String(text).trim()]));
    isSending.current = true;
    await onSubmit(texts).catch((refusal) => setError(messageOf(refusal)));
    isSending.current = false;
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={submit}>
        {children}
        <Failure text={error} />
        <footer class="buttons">
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary">{verb}</Button>
        </footer>
      </form>
    </Dialog>
  );
}

interface FieldProps {
  label: string;
  name: string;
  start?: string;
  example?: string;
  suggestions?: string[];
  isRequired?: boolean;
}

export function TextField({ label, name, start, example, suggestions = [], isRequired }: FieldProps) {
  const listId = useId();
  return (
    <>
      <label>
        {label}
        <input
          name={name}
          defaultValue={start}
          placeholder={example}
          list={listId}
          required={isRequired}
          autocomplete="off"
          spellcheck={false}
        />
      </label>
      <Suggestions id={listId} names={suggestions} />
    </>
  );
}
