import { Icon } from "../ui/icon.tsx";
import { Prose } from "../ui/prose.tsx";
import type { Diagnostic, Editor } from "./editor.ts";

/** Lists errors and warnings. A click on one goes to its place. */
export function DiagnosticsView({ editor }: { editor: Editor }) {
  function goTo(path: string, line: number | undefined): void {
    // A syntax error can be mended only in the text.
    const takesFocus = editor.draft.parsed.value.unreadable !== undefined;
    if (!takesFocus) editor.draft.selected.value = path;
    if (line) editor.lineToShow.value = { line, takesFocus };
  }
  return (
    <ul class="diagnostics" aria-label="Problems" aria-live="polite">
      {editor.diagnostics.value.map(({ path, message, line, severity }) => (
        <li key={`${path} ${message}`} class={severity}>
          <button type="button" onClick={() => goTo(path, line)}>
            <Icon name="alert" />
            <span>
              {line && <b>Line {line} </b>}
              <code>{path}</code> <Prose text={message} />
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** The errors and warnings of one field or row, shown beside it. */
export const DiagnosticNotes = ({ diagnostics }: { diagnostics: Diagnostic[] }) =>
  diagnostics.map(({ path, message, severity }) => (
    <p key={`${path} ${message}`} class={`diagnostic ${severity}`}>
      <Prose text={message} />
    </p>
  ));
