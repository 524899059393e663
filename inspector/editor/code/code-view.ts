import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, indentLess, indentMore } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, foldGutter, foldKeymap } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { computed, effect } from "@preact/signals";
import { pathOf } from "../../text/data.ts";
import { splicesBetween } from "../../text/lines.ts";
import { entryAt, keysAt } from "../../text/yaml-entries.ts";
import type { Editor } from "../editor.ts";
import { completeFromSchema } from "./completion.ts";
import { lineMarks, markLines } from "./line-marks.ts";
import { theme } from "./theme.ts";

const SCROLL_MARGIN = 40;

/** Shows the draft's text in CodeMirror, and keeps the two in step. Returns a function that removes the view. */
export function mountCodeView(host: HTMLElement, editor: Editor): () => void {
  const { draft } = editor;
  // In a shadow root CodeMirror uses constructed style sheets. The page's policy would refuse its <style> element.
  const root = host.attachShadow({ mode: "open" });
  const view = new EditorView({
    root,
    parent: root,
    doc: draft.text.value,
    // CodeMirror's own history is left out: the draft has one history for every view.
    extensions: [
      yaml(),
      theme,
      lineNumbers(),
      foldGutter(),
      bracketMatching(),
      search({ top: true }),
      autocompletion({ override: [completeFromSchema(editor)], icons: false }),
      keymap.of([...defaultKeymap, ...searchKeymap, ...foldKeymap, { key: "Tab", run: indentMore, shift: indentLess }]),
      lineMarks,
      EditorView.contentAttributes.of({ "aria-label": "The world's text" }),
      EditorView.updateListener.of((update) => followUser(update, editor)),
      EditorView.domEventHandlers({
        beforeinput: typeOverSelection,
        blur: () => draft.settle(),
        click: () => selectAtCaret(view, editor),
      }),
    ],
  });

  const stops = [
    effect(() => showText(view, draft.text.value)),
    effect(() => showMarks(view, editor)),
    computed(() => editor.row.value.id).subscribe(() => scrollToSelection(view, editor)),
    editor.lineToShow.subscribe(() => showLine(view, editor)),
  ];
  return () => {
    for (const stop of stops) stop();
    view.destroy();
  };
}

function followUser({ docChanged, transactions, state }: ViewUpdate, { draft }: Editor): void {
  if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote))) draft.type(state.doc.toString());
}

/** Left to itself, Chromium writes inline styles when typing replaces a selection, and the page's policy reports them. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

function selectAtCaret(view: EditorView, { draft }: Editor): void {
  draft.settle();
  const keys = draft.parsed.value.unreadable ? [] : keysAt(draft.text.value, view.state.selection.main.head);
  if (keys.length > 0) draft.selected.value = pathOf(keys);
}

/** Only the parts that differ are replaced, which keeps the caret, the scroll position and the folds. */
function showText(view: EditorView, text: string): void {
  const shown = view.state.doc.toString();
  if (shown !== text) view.dispatch({ changes: splicesBetween(shown, text), annotations: Transaction.remote.of(true) });
}

function showMarks(view: EditorView, { draft, row, diagnostics }: Editor): void {
  const [settled, { keys }, problems] = [draft.settled.value, row.value, diagnostics.value];
  // During typing the offsets are out of date, and CodeMirror carries the old marks along by itself.
  if (settled !== draft.text.peek()) return;
  showText(view, settled);
  const entry = draft.parsed.value.unreadable ? undefined : entryAt(settled, keys);
  view.dispatch({ effects: markLines(view.state.doc, entry, problems) });
}

function scrollToSelection(view: EditorView, { draft, row }: Editor): void {
  const entry = view.hasFocus || draft.parsed.value.unreadable ? undefined : entryAt(draft.text.value, row.value.keys);
  if (!entry) return;
  showText(view, draft.text.value);
  // CodeMirror's scrollIntoView would scroll a phone's whole page too, away from the form.
  view.requestMeasure({
    read: () => [entry.start, entry.end].map((offset) => view.lineBlockAt(Math.min(offset, view.state.doc.length))),
    write([first, last]) {
      const { scrollDOM } = view;
      const lowest = (last?.bottom ?? 0) + SCROLL_MARGIN - scrollDOM.clientHeight;
      scrollDOM.scrollTop = Math.min(Math.max(scrollDOM.scrollTop, lowest), (first?.top ?? 0) - SCROLL_MARGIN);
    },
  });
}

function showLine(view: EditorView, editor: Editor): void {
  const request = editor.lineToShow.value;
  if (!request) return;
  const { doc } = view.state;
  const line = doc.line(Math.min(request.line, doc.lines));
  const anchor = line.from + line.text.search(/\S|$/);
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  if (request.takesFocus) view.focus();
  editor.lineToShow.value = undefined;
}
