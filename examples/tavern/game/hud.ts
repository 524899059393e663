import type { Live } from "../../../src/client/index.ts";
import { CannotDo } from "./rules.ts";
import { playerOf } from "./townsfolk.ts";

export const element = (id: string) => document.getElementById(id) as HTMLElement;

/** Leaves the page alone when the text is the same, since most callers run on every frame. */
export function write(into: HTMLElement, text: string): void {
  if (into.textContent !== text) into.textContent = text;
}

export const capitalised = (text: string) => text.replace(/^./, (letter) => letter.toUpperCase());

const STATUSES = { connecting: "Connecting…", reconnecting: "Reconnecting…", closed: "Disconnected" };

/** Keeps the clock and the purse up to date. */
export function showStatus(live: Live): void {
  function show(): void {
    const { status, scene } = live;
    if (status !== "open" || !scene) {
      write(element("clock"), STATUSES[status === "open" ? "connecting" : status]);
      return;
    }
    const { clock, shared } = scene;
    const today = [
      `${capitalised(clock.weekday)} ${clock.time}`,
      shared.weather === "rain" && "rain",
      shared.market && "market",
    ];
    write(element("clock"), today.filter(Boolean).join(" · "));
    const { coins, holding } = playerOf(live)?.blackboard ?? {};
    write(element("purse"), [`${coins ?? 0} ${coins === 1 ? "coin" : "coins"}`, holding].filter(Boolean).join(" · "));
  }
  show();
  for (const change of ["status", "snapshot", "frame"] as const) live.on(change, show);
}

let fading: ReturnType<typeof setTimeout> | undefined;

export function notify(text: string): void {
  write(element("notice"), text);
  clearTimeout(fading);
  fading = setTimeout(() => write(element("notice"), ""), 4_000);
}

/** Does something for the player. If it fails, the player is told in the game's words, and the console has the cause. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof CannotDo)) console.warn(error);
    notify(error instanceof CannotDo ? error.message : "That did not work. Try again in a moment.");
  }
}

/** Has a button, and the key that it names, do something. Presses are ignored until it is done. */
export function onPress(button: HTMLElement, action: () => Promise<unknown>): void {
  let isBusy = false;
  button.onclick = async () => {
    if (isBusy) return;
    isBusy = true;
    await attempt(action);
    isBusy = false;
  };
  // A click must not take the focus, or Space would press that button again.
  button.onmousedown = (event) => event.preventDefault();
}

addEventListener("keydown", ({ code, repeat, target, ctrlKey, metaKey }) => {
  const isForFocused = target instanceof HTMLInputElement || (code === "Space" && target instanceof HTMLButtonElement);
  if (repeat || ctrlKey || metaKey || isForFocused) return;
  document.querySelector<HTMLElement>(`button[data-key="${code}"]`)?.click();
});
