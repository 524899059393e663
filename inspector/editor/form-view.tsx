import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { NODE_KINDS } from "../../schemas/node-kinds.ts";
import { entriesOf } from "../text/data.ts";
import { ignoreDoubleClick } from "../ui/button.tsx";
import { Hint } from "../ui/prose.tsx";
import { DiagnosticNotes } from "./diagnostics-view.tsx";
import type { Editor } from "./editor.ts";
import { Field } from "./field.tsx";
import { Fields } from "./fields.tsx";
import { NameBox } from "./name-box.tsx";
import { ancestryOf, hooksOf, isOneText, NOT_EDITED, type Row, SECTIONS } from "./outline.ts";
import { labelOf } from "./row-labels.ts";
import { RowTools } from "./row-tools.tsx";
import { holdsNodes, isA, kindOf, NODE_KEYS, propertiesOf, type Schema } from "./schema.ts";

const NOT_SETTINGS = [...SECTIONS, ...NOT_EDITED];
const MODIFIERS = ["name", "when", "cooldown", "timeout", "commit"];
const RARE = ["posture", "graceful"];
const RANKS: Record<string, string> = { scored: "score", random: "weight" };

/** The selected row's form, made from its schema. */
export function FormView({ editor }: { editor: Editor }) {
  const row = editor.row.value;
  const nameId = useId();
  const isNode = isA("Node", row.schema);
  const description = (isNode ? NODE_KEYS[kindOf(row.value) ?? ""] : row.schema)?.description;
  const diagnostics = editor.diagnostics.value.filter(({ path }) => path === row.id);
  const form = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    form.current?.scrollTo(0, 0);
    form.current?.querySelector(".diagnostic")?.scrollIntoView({ block: "nearest" });
  }, [row.id]);

  return (
    <section ref={form} class="form" aria-label="Form" onClickCapture={ignoreDoubleClick}>
      <fieldset disabled={editor.draft.parsed.value.unreadable !== undefined}>
        <header class="form-head">
          <p class="trail">{ancestryOf(row).slice(0, -1).map(labelOf).join(" › ") || "World"}</p>
          <h2>{labelOf(row)}</h2>
          {row.childList && <Hint text={description} />}
          <DiagnosticNotes diagnostics={diagnostics} />
          <RowTools editor={editor} />
        </header>
        <div class="form-fields">
          {row.position?.childList.isNamed && (
            // Keyed by position and not by name, so that the box keeps the focus through a rename.
            <div key={`${row.parent?.id} ${row.position.index}`} class="field">
              <label for={nameId}>{isNode ? "Key" : "Name"}</label>
              <NameBox id={nameId} editor={editor} keys={row.keys} />
            </div>
          )}
          {isOneText(row) && <Field key={row.id} editor={editor} keys={row.keys} schema={row.schema} label="Text" />}
          {isNode ? (
            !Array.isArray(row.value) && <NodeFields key={row.id} editor={editor} row={row} />
          ) : (
            <Fields key={row.id} editor={editor} keys={row.keys} properties={fieldsOf(row)} />
          )}
        </div>
      </fieldset>
    </section>
  );
}

function fieldsOf(row: Row): [string, Schema][] {
  const elsewhere =
    row.keys.length === 0 ? NOT_SETTINGS : [row.childList?.keys.at(-1), ...hooksOf(row).map(([key]) => key)];
  return Object.entries(propertiesOf(row.schema)).filter(([key]) => !elsewhere.includes(key));
}

/** A node has some seventy possible keys, so the form shows those of the node's kind, and the rest on request. */
function NodeFields({ editor, row }: { editor: Editor; row: Row }) {
  const [asked, setAsked] = useState<string[]>([]);
  const kind = kindOf(row.value);
  const companions = kind ? [kind, ...NODE_KINDS[kind].takes.filter((key) => !RARE.includes(key))] : [];
  const rank = RANKS[kindOf(row.parent?.value) ?? ""] ?? [];
  const written = entriesOf(row.value).map(([key]) => key);
  const wanted = new Set([companions, rank, MODIFIERS, asked, written].flat());

  const fields = Object.keys(NODE_KEYS).filter((key) => !holdsNodes(NODE_KEYS[key] as Schema));
  const shown = [...wanted].filter((key) => fields.includes(key));
  return (
    <>
      <Fields editor={editor} keys={row.keys} properties={shown.map((key) => [key, NODE_KEYS[key] as Schema])} />
      <select
        class="unset"
        aria-label="Another key"
        value=""
        onChange={(event) => setAsked([...asked, event.currentTarget.value])}
      >
        <option value="">Another key…</option>
        {fields
          .filter((key) => !wanted.has(key))
          .sort()
          .map((key) => (
            <option key={key}>{key}</option>
          ))}
      </select>
    </>
  );
}
