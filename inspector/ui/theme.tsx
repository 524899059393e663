import { computed, effect, signal } from "@preact/signals";
import { Button } from "./button.tsx";
import { storedSignal } from "./storage.ts";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(system.matches);
system.addEventListener("change", () => {
  systemIsDark.value = system.matches;
});

/** While this is unset, the page follows the system's theme. */
const chosen = storedSignal("localStorage", "theme");

export const isDark = computed(() => (chosen.value ? chosen.value === "dark" : systemIsDark.value));

effect(() => {
  document.documentElement.style.colorScheme = isDark.value ? "dark" : "light";
});

function switchTheme(): void {
  chosen.value = isDark.value !== systemIsDark.value ? undefined : isDark.value ? "light" : "dark";
}

export const ThemeButton = () => (
  <Button
    icon="theme"
    label={isDark.value ? "Use the light theme" : "Use the dark theme"}
    look="quiet"
    onClick={switchTheme}
  />
);
