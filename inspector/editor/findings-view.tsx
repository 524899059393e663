import { Icon } from "../ui/icon.tsx";
import { Prose } from "../ui/prose.tsx";
import type { Editor, Finding } from "./editor.ts";

/** Errors and warnings, each of which leads to its place. */
export function FindingsView({ editor }: { editor: Editor }) {
  function goTo(path: string, line: number | undefined): void {
    // A syntax error can be mended only in the text.
    const takesFocus = editor.draft.reading.value.unreadable !== undefined;
    if (!takesFocus) editor.draft.selected.value = path;
    if (line) editor.lineToShow.value = { line, takesFocus };
  }
  return (
    <ul class="findings" aria-label="Problems" aria-live="polite">
      {editor.findings.value.map(({ path, message, line, severity }) => (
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

/** Those of one place, to stand beside it. */
export const FindingNotes = ({ findings }: { findings: Finding[] }) =>
  findings.map(({ path, message, severity }) => (
    <p key={`${path} ${message}`} class={`finding ${severity}`}>
      <Prose text={message} />
    </p>
  ));
