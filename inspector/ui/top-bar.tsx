import type { ComponentChildren } from "preact";
import { ThemeButton } from "./theme.tsx";

export const TopBar = ({ children }: { children?: ComponentChildren }) => (
  <header class="top-bar">
    <a class="brand" href="#scenes" title="All scenes" aria-label="Townsfolk">
      <img src="inspector/icon.svg" alt="" width="24" height="24" />
      <span>Townsfolk</span>
    </a>
    {children ?? <span class="spacer" />}
    <ThemeButton />
  </header>
);
