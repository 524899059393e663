import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Keeps the focus in a list that changes by itself. A browser drops the focus of an element that is moved, so it is
 * given back. If the element has gone, the list takes the focus.
 */
export function useKeptFocus<E extends HTMLElement>() {
  const list = useRef<E>(null);
  const focused = list.current?.contains(document.activeElement) ? (document.activeElement as HTMLElement) : undefined;
  useLayoutEffect(() => {
    if (focused) (focused.isConnected ? focused : list.current)?.focus({ preventScroll: true });
  });
  return list;
}
