import { signal } from "@preact/signals";

/** What the page shows. The address is kept in the URL's fragment, which a browser never sends. */
export interface Address {
  scene?: string;
  /** The selected agent or entity. */
  select?: string;
  /** Which of the world's `maps` is shown. */
  map?: string;
  /** Set while the editor is open: the path of the part of the world to select. */
  edit?: string;
  /** Set while the past is shown: its scene time. The editor has no past. */
  at?: number;
}

export const hrefOf = (to: Address) =>
  `#${new URLSearchParams(Object.entries(to).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]])))}`;

export const address = signal<Address>({});

/**
 * Keeps `address` in step with the fragment. A key in the fragment goes to `onKey`, and is removed from the URL at
 * once.
 */
export function followAddress(onKey: (key: string) => void): void {
  function read(): void {
    const { scene, select, map, edit, at } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    // Keys often contain "+", which URLSearchParams would read as a space.
    const key = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("key");
    const isPast = edit === undefined && Number.parseFloat(at ?? "") >= 0;
    address.value = {
      scene: scene || undefined,
      select,
      map,
      edit,
      at: isPast ? Number.parseFloat(at ?? "") : undefined,
    };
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

/** Changes the address without adding to the browser's history. */
function amend(change: Address): void {
  address.value = { ...address.value, ...change };
  history.replaceState(null, "", hrefOf(address.value));
}

export const select = (id: string | undefined) => amend({ select: id });

export const showMap = (map: string) => amend({ map });

export const showMoment = (at: number | undefined) => amend({ at });

export const editHref = (path: string) => hrefOf({ ...address.value, edit: path, at: undefined });
