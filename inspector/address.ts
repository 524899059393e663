import { signal } from "@preact/signals";

/** What the page shows. It lives in the fragment, which a browser never sends. */
export interface Address {
  scene?: string;
  /** The selected agent or entity. */
  select?: string;
  /** In the editor, at this path of the world. */
  edit?: string;
}

export const hrefOf = (to: Address) =>
  `#${new URLSearchParams(Object.entries(to).filter(([, value]) => value !== undefined))}`;

export const address = signal<Address>({});

/** Follows the fragment. A key in it is handed over, and taken out of the address bar and the history at once. */
export function followAddress(onKey: (key: string) => void): void {
  function read(): void {
    const { scene, select, edit } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    // A "+" is part of many a key, and is never a space in one.
    const key = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("key");
    address.value = { scene: scene || undefined, select, edit };
    if (key === null) return;
    history.replaceState(null, "", hrefOf(address.value));
    onKey(key);
  }
  addEventListener("hashchange", read);
  read();
}

export function go(to: Address): void {
  location.hash = hrefOf(to);
}

/** Adds nothing to the history. */
export function select(id: string | undefined): void {
  address.value = { ...address.value, select: id };
  history.replaceState(null, "", hrefOf(address.value));
}

export const editHref = (path: string) => hrefOf({ ...address.value, edit: path });
