import { useEffect, useMemo, useState } from "preact/hooks";
import { positionAt } from "../../src/document/source.ts";
import { pathOf } from "../text/data.ts";
import { entryAt, keysAt } from "../text/yaml-entries.ts";
import { useWindow } from "../ui/use-window.ts";
import type { Editor } from "./editor.ts";
import { highlight } from "./highlight.ts";

const LINE_HEIGHT = 19;

/** The world's text: a plain text area, which every keyboard and screen reader knows, over a coloured copy. */
export function SourceView({ editor }: { editor: Editor }) {
  const { draft } = editor;
  const text = draft.text.value;
  const row = editor.row.value;
  const { ref, top, first, end, reveal } = useWindow<HTMLTextAreaElement>(LINE_HEIGHT);
  const [left, setLeft] = useState(0);
  const lines = useMemo(() => text.split("\n"), [text]);
  const isReadable = !draft.reading.value.unreadable;

  const entry = isReadable ? entryAt(text, row.keys) : undefined;
  const [from = 0, to = 0] = entry ? [entry.start, entry.end].map((offset) => positionAt(text, offset).line) : [];
  useEffect(() => {
    if (document.activeElement === ref.current) return;
    reveal(to - 1);
    reveal(from - 1);
  }, [row.id, from]);

  function followCaret(area: HTMLTextAreaElement): void {
    const keys = isReadable ? keysAt(text, area.selectionStart) : [];
    if (keys.length > 0) draft.selected.value = pathOf(keys);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing) return;
    const area = event.currentTarget as HTMLTextAreaElement;
    const line = text.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
    const indent = /^ *(?:- (?![[{]))?/.exec(line)?.[0].length ?? 0;
    area.setRangeText(
      `\n${" ".repeat(indent + (line.endsWith(":") ? 2 : 0))}`,
      area.selectionStart,
      area.selectionEnd,
      "end",
    );
    draft.type(area.value);
    reveal(positionAt(area.value, area.selectionStart).line - 1);
    event.preventDefault();
  }

  return (
    <div class="source">
      <div class="source-lines" aria-hidden="true" style={{ top: `${first * LINE_HEIGHT - top}px` }}>
        {lines.slice(first, end).map((line, offset) => {
          const number = first + offset + 1;
          const finding = editor.findings.value.find((found) => found.line === number);
          return (
            <div key={number} class={`line ${finding?.severity ?? (number >= from && number <= to ? "chosen" : "")}`}>
              <span class="number">{number}</span>
              <span class="code">
                <span style={{ marginLeft: `${-left}px` }}>
                  {highlight(line).map(([tone, part], index) => (
                    <span key={index} class={`tone-${tone}`}>
                      {part}
                    </span>
                  ))}
                  {finding && <i>{finding.message}</i>}
                </span>
              </span>
            </div>
          );
        })}
      </div>
      <textarea
        ref={ref}
        aria-label="The world's text"
        value={text}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        onInput={(event) => draft.type(event.currentTarget.value)}
        onScroll={(event) => setLeft(event.currentTarget.scrollLeft)}
        onClick={(event) => followCaret(event.currentTarget)}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
