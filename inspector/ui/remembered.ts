import { type Signal, signal } from "@preact/signals";

/** A signal that outlives a reload. Where a browser refuses storage, it lasts as long as the page. */
export function remembered(storage: "localStorage" | "sessionStorage", name: string): Signal<string | undefined> {
  const key = `townsfolk.1.${name}`;
  const kept = signal(unlessRefused(() => window[storage].getItem(key)) ?? undefined);
  kept.subscribe((value) =>
    unlessRefused(() => (value === undefined ? window[storage].removeItem(key) : window[storage].setItem(key, value))),
  );
  return kept;
}

function unlessRefused<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
