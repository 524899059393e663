// The page's custom properties reach into the shadow root, so one theme serves for both light and dark.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const tint = (colour: string, percent: number) => `color-mix(in srgb, var(--${colour}) ${percent}%, transparent)`;

const CONTROL = {
  border: "1px solid var(--edge)",
  borderRadius: "6px",
  background: "var(--raised)",
  color: "var(--ink)",
};

const layout = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "12px / 19px var(--mono)", fontVariantLigatures: "none", scrollbarWidth: "thin" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { marginLeft: "2px", border: "none", background: "var(--surface)", color: tint("faint", 70) },
  ".cm-line.selected": { background: tint("accent", 8) },
  ".cm-line.warning": { "--tone": "var(--warn)" },
  ".cm-line.error": { "--tone": "var(--bad)" },
  ".cm-line[data-message]": { background: tint("tone", 14) },
  ".cm-line[data-message]::after": {
    content: "attr(data-message)",
    position: "absolute",
    marginLeft: "2em",
    color: "var(--tone)",
    fontStyle: "italic",
  },
  ".cm-foldPlaceholder": { ...CONTROL, padding: "0 4px" },
  ".cm-panels": { borderColor: "var(--line)", background: "var(--sunken)", color: "var(--ink)" },
  ".cm-textfield, .cm-button": { ...CONTROL, fontSize: "12px" },
  ".cm-panel.cm-search [name=close]": { color: "var(--ink)" },
  ".cm-searchMatch": { background: tint("warn", 25) },
  ".cm-searchMatch-selected": { background: tint("accent", 40) },
  ".cm-tooltip": { ...CONTROL, boxShadow: "var(--shadow)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "12px var(--mono)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--chosen)", color: "var(--ink)" },
  ".cm-completionDetail": { color: "var(--faint)", fontStyle: "normal" },
});

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--blue)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.labelName, color: "var(--violet)" },
  { tag: [tags.comment, tags.punctuation], color: "var(--faint)" },
]);

export const theme = [layout, syntaxHighlighting(colours)];
