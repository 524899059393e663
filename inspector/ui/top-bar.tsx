import type { ComponentChildren } from "preact";
import { ThemeButton } from "./theme.tsx";

export const TopBar = ({ children }: { children?: ComponentChildren }) => (
  <header class="top-bar">
    <a class="brand" href="#scenes" title="All scenes">
      <img src="inspector/icon.svg" alt="" width="24" height="24" />
      Townsfolk
    </a>
    {children ?? <span class="spacer" />}
    <ThemeButton />
  </header>
);
