import { useLayoutEffect, useRef, useState } from "preact/hooks";

const OVERSCAN = 6;

/** Tracks which fixed-height rows of a scrolling element are in view, so that only those are rendered. */
export function useVirtualList<E extends HTMLElement>(count: number, rowHeight: number) {
  const ref = useRef<E>(null);
  const [{ top, height }, setView] = useState({ top: 0, height: 0 });

  useLayoutEffect(() => {
    const element = ref.current as E;
    const measure = () => setView({ top: element.scrollTop, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure);
    return () => observer.disconnect();
  }, []);

  /** Scrolls a row into view, with a few rows around it. */
  function reveal(index: number): void {
    const element = ref.current;
    if (!element || index < 0) return;
    const margin = Math.min(3 * rowHeight, element.clientHeight / 3);
    const lowest = (index + 1) * rowHeight + margin - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, lowest), index * rowHeight - margin);
  }

  // A list that has just shrunk may still be scrolled far past its end.
  const end = Math.min(count, Math.ceil((top + height) / rowHeight) + OVERSCAN);
  const first = Math.max(0, end - Math.ceil(height / rowHeight) - 2 * OVERSCAN);
  /** For the element around the rendered rows, which must be as tall as the whole list. */
  const spacerStyle = { height: `${count * rowHeight}px`, paddingTop: `${first * rowHeight}px` };
  return { ref, top, first, end, spacerStyle, reveal };
}

/** The index that a navigation key moves to in a list. Undefined for any other key. */
export function rowAfterKey(key: string, index: number, count: number): number | undefined {
  const next = {
    ArrowDown: index + 1,
    ArrowUp: index - 1,
    PageDown: index + 10,
    PageUp: index - 10,
    Home: 0,
    End: count,
  }[key];
  return next === undefined ? undefined : Math.max(0, Math.min(count - 1, next));
}
