import { useId } from "preact/hooks";
import type { Json } from "../../schemas/common.ts";
import { isPathWithin, type Keys, pathOf, valueAt } from "../text/data.ts";
import { inline, plain } from "../text/print.ts";
import { attempt } from "../ui/notices.tsx";
import { Hint } from "../ui/prose.tsx";
import { ValueBox } from "../ui/value-box.tsx";
import { DiagnosticNotes } from "./diagnostics-view.tsx";
import type { Editor } from "./editor.ts";
import { namespaceDeclaredAt } from "./references.ts";
import { renameKey } from "./rename.ts";
import { isA, notationOf, type Schema } from "./schema.ts";
import { suggestionsFor } from "./suggestions.ts";

/** A longer value is too long for a one-line box, and must be edited in the text. */
const MAX_LENGTH = 500;

export interface FieldProps {
  editor: Editor;
  keys: Keys;
  schema: Schema;
  label: string;
}

/** Sets the value at `keys`. Undefined removes the key, so that its default applies. */
export function write({ editor, keys }: Pick<FieldProps, "editor" | "keys">, value: Json | undefined): void {
  const { draft } = editor;
  const old = valueAt(draft.world, keys);
  if (value === old) return;
  if (value === undefined) {
    // An emptied list goes too: no `shift` means always, but an empty list of shifts would mean never.
    const list = valueAt(draft.world, keys.slice(0, -1));
    const isLast = Array.isArray(list) && list.length === 1;
    draft.change({ edits: [{ type: "remove", at: isLast ? keys.slice(0, -1) : keys }] });
  } else if (old !== undefined && namespaceDeclaredAt(draft.world, keys) === "ids") {
    draft.change(renameKey(draft.world, keys, String(value)));
  } else draft.change({ edits: [{ type: "set", at: keys, value }] });
}

/** A value that is edited with one control. */
export function Field(props: FieldProps) {
  const { editor, keys, schema, label } = props;
  const id = useId();
  const path = pathOf(keys);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <Control {...props} id={id} />
      <DiagnosticNotes
        diagnostics={editor.diagnostics.value.filter((diagnostic) => isPathWithin(diagnostic.path, path))}
      />
      <Hint text={schema.description} />
    </div>
  );
}

export function Control(props: FieldProps & { id?: string }) {
  const { editor, keys, schema, id } = props;
  const value = valueAt(editor.draft.world, keys);
  const label = id ? undefined : props.label;
  const notation = notationOf(schema);
  const choices: Json[] | undefined = schema.type === "boolean" ? [true, false] : schema.enum;

  if (choices) {
    const isOdd = value !== undefined && !choices.includes(value);
    const options = [undefined, ...choices, ...(isOdd ? [value] : [])];
    return (
      <select
        id={id}
        aria-label={label}
        class={value === undefined ? "unset" : ""}
        value={options.indexOf(value)}
        onChange={(event) => attempt(() => write(props, options[event.currentTarget.selectedIndex]))}
      >
        {options.map((option, index) => (
          <option key={index} value={index}>
            {option !== undefined
              ? plain(option)
              : schema.default === undefined
                ? ""
                : `${plain(schema.default)} (default)`}
          </option>
        ))}
      </select>
    );
  }
  if (value !== undefined && (keys.at(-1) === "rows" || inline(value).length > MAX_LENGTH)) {
    return <input id={id} aria-label={label} disabled placeholder="Edit this in the text" />;
  }
  return (
    <ValueBox
      id={id}
      label={label}
      value={value}
      notation={notation}
      placeholder={schema.default === undefined ? undefined : notation.print(schema.default)}
      suggestions={isA("TimeOfDay", schema) || isA("Point", schema) ? [] : suggestionsFor(editor, keys)}
      onCommit={(typed) => write(props, typed)}
    />
  );
}
