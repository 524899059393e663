import { type Signal, signal } from "@preact/signals";

type Area = "localStorage" | "sessionStorage";

/** The number is the version of everything that the page stores. */
const PREFIX = "townsfolk.1.";

export function readStored(area: Area, name: string): string | undefined {
  try {
    return window[area].getItem(PREFIX + name) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns false if the browser refuses storage or has no room. The older value is gone either way. */
export function store(area: Area, name: string, value: string | undefined): boolean {
  try {
    window[area].removeItem(PREFIX + name);
    if (value !== undefined) window[area].setItem(PREFIX + name, value);
    return true;
  } catch {
    return false;
  }
}

/** A signal that outlives a reload. Where a browser refuses storage, the value lasts as long as the page. */
export function storedSignal(area: Area, name: string): Signal<string | undefined> {
  const stored = signal(readStored(area, name));
  stored.subscribe((value) => void store(area, name, value));
  return stored;
}
