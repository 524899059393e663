import type { Live } from "../../../src/client/index.ts";

export const element = (id: string) => document.getElementById(id) as HTMLElement;

const STATUSES = { connecting: "Connecting…", reconnecting: "Reconnecting…", closed: "Disconnected" };

export function showClock({ status, scene }: Live): void {
  const clock = scene?.clock;
  const text = status === "open" ? `Day ${(clock?.day ?? 0) + 1}, ${clock?.time}` : STATUSES[status];
  if (element("clock").textContent !== text) element("clock").textContent = text;
}

let fading: ReturnType<typeof setTimeout> | undefined;

export function notify(what: unknown): void {
  const notice = element("notice");
  notice.textContent = what instanceof Error ? what.message : String(what);
  clearTimeout(fading);
  fading = setTimeout(() => notice.replaceChildren(), 6_000);
}
