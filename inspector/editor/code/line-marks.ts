// Shades the lines of the selected part, and writes each error and warning at the end of its line.
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Entry } from "../../text/yaml-entries.ts";
import type { Diagnostic } from "../editor.ts";

const setMarks = StateEffect.define<DecorationSet>();
const SELECTED = Decoration.line({ class: "selected" });

export const lineMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function markLines(
  doc: Text,
  selected: Entry | undefined,
  diagnostics: Diagnostic[],
): StateEffect<DecorationSet> {
  const marks = diagnostics.flatMap(({ line, severity, message }) => {
    const mark = Decoration.line({ class: severity, attributes: { "data-message": message } });
    return line && line <= doc.lines ? mark.range(doc.line(line).from) : [];
  });
  const [first, last] = selected ? [doc.lineAt(selected.start).number, doc.lineAt(selected.end).number] : [1, 0];
  for (let line = first; line <= last; line++) marks.push(SELECTED.range(doc.line(line).from));
  return setMarks.of(Decoration.set(marks, true));
}
