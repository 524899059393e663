import { Icon } from "../ui/icon.tsx";
import { Prose } from "../ui/prose.tsx";
import type { Editor } from "./editor.ts";

/** Errors and warnings, each of which leads to its place. */
export function FindingsView({ editor }: { editor: Editor }) {
  return (
    <ul class="findings" aria-label="Problems" aria-live="polite">
      {editor.findings.value.map(({ path, message, line, severity }) => (
        <li key={`${path} ${message}`} class={severity}>
          <button
            type="button"
            onClick={() => {
              editor.draft.selected.value = path;
            }}
          >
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
