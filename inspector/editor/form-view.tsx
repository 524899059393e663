import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { NODE_KINDS } from "../../schemas/node-kinds.ts";
import { entriesOf } from "../text/data.ts";
import { ignoreDoubleClick } from "../ui/button.tsx";
import { Hint } from "../ui/prose.tsx";
import type { Editor } from "./editor.ts";
import { Fields } from "./fields.tsx";
import { FindingNotes } from "./findings-view.tsx";
import { NameBox } from "./name-box.tsx";
import { hooksOf, lineageOf, type Row, SECTIONS } from "./outline.ts";
import { RowTools } from "./row-tools.tsx";
import { labelOf } from "./row-words.ts";
import { holdsNodes, isA, kindOf, NODE_KEYS, propertiesOf, type Schema } from "./schema.ts";

const NOT_SETTINGS = [...SECTIONS, "$schema", "version"];
const MODIFIERS = ["name", "when", "cooldown", "timeout", "commit"];
const RARE = ["posture", "graceful"];
const RANKS: Record<string, string> = { scored: "score", random: "weight" };

/** The selected row's form, made from its schema. */
export function FormView({ editor }: { editor: Editor }) {
  const row = editor.row.value;
  const nameId = useId();
  const isNode = isA("Node", row.schema);
  const description = (isNode ? NODE_KEYS[kindOf(row.value) ?? ""] : row.schema)?.description;
  const findings = editor.findings.value.filter(({ path }) => path === row.id);
  const form = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    form.current?.scrollTo(0, 0);
    form.current?.querySelector(".finding")?.scrollIntoView({ block: "nearest" });
  }, [row.id]);

  return (
    <section ref={form} class="form" aria-label="Form" onClickCapture={ignoreDoubleClick}>
      <fieldset disabled={editor.draft.reading.value.unreadable !== undefined}>
        <header class="form-head">
          <p class="trail">{lineageOf(row).slice(0, -1).map(labelOf).join(" › ") || "World"}</p>
          <h2>{labelOf(row)}</h2>
          {row.slot && <Hint text={description} />}
          <FindingNotes findings={findings} />
          <RowTools editor={editor} />
        </header>
        <div class="form-fields">
          {row.seat?.slot.isNamed && (
            // Keyed by its place, which a new name leaves as it is, so that the box keeps the focus.
            <div key={`${row.parent?.id} ${row.seat.index}`} class="field">
              <label for={nameId}>{isNode ? "Key" : "Name"}</label>
              <NameBox id={nameId} editor={editor} keys={row.keys} />
            </div>
          )}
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
  const elsewhere = row.keys.length === 0 ? NOT_SETTINGS : [row.slot?.keys.at(-1), ...hooksOf(row).map(([key]) => key)];
  return Object.entries(propertiesOf(row.schema)).filter(([key]) => !elsewhere.includes(key));
}

/** A node may have any of some seventy keys, so it shows those of its kind, and the rest on request. */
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
