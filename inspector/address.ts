import { signal } from "@preact/signals";

/** What the page shows. The address is kept in the URL's fragment, which a browser never sends. */
export interface Address {
  scene?: string;
  /** The selected agent or entity. */
  select?: string;
  /** Set while the editor is open: the path of the part of the world to select. */
  edit?: string;
}

export const hrefOf = (to: Address) =>
  `#${new URLSearchParams(Object.entries(to).filter(([, value]) => value !== undefined))}`;

export const address = signal<Address>({});

/**
 * Keeps `address` in step with the fragment. A key in the fragment goes to `onKey`, and is removed from the URL at
 * once.
 */
export function followAddress(onKey: (key: string) => void): void {
  function read(): void {
    const { scene, select, edit } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    // Keys often contain "+", which URLSearchParams would read as a space.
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

/** Selects an agent or entity, without adding to the browser's history. */
export function select(id: string | undefined): void {
  address.value = { ...address.value, select: id };
  history.replaceState(null, "", hrefOf(address.value));
}

export const editHref = (path: string) => hrefOf({ ...address.value, edit: path });
