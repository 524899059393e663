import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../ui/button.tsx";
import { isDark } from "../ui/theme.tsx";
import type { Floor, MapContents } from "./contents.ts";
import { listenTo, type Tool } from "./gestures.ts";
import { paletteOf } from "./palette.ts";
import { Renderer } from "./renderer.ts";
import { useStorey } from "./use-storey.tsx";

interface Props {
  floor: Floor | null;
  contents: () => MapContents;
  /** Calls `redraw` whenever the contents may have changed. Returns a function that unsubscribes. */
  subscribe?: (redraw: () => void) => () => void;
  selected: string | undefined;
  tool: Tool;
  /** Given while a click on the ground does something. Escape calls it. */
  onLeaveTool: (() => void) | undefined;
  /** Toolbars and legends, shown over the map. */
  children: ComponentChildren;
}

const LABEL =
  "Map. Arrows pan, plus and minus zoom, Enter clicks the centre, and Shift with an arrow moves what is selected.";

export function MapView({ floor, subscribe, selected, onLeaveTool, children, ...given }: Props) {
  const { storey, contents, tool, picker } = useStorey(floor, given.contents, given.tool);
  const ground = useRef<HTMLCanvasElement>(null);
  const top = useRef<HTMLCanvasElement>(null);
  const renderer = useRef<Renderer | undefined>(undefined);
  const latestTool = useRef(tool);
  latestTool.current = tool;
  const source = { floor, storey, contents, palette: paletteOf(isDark.value) };

  useLayoutEffect(() => {
    const canvas = top.current as HTMLCanvasElement;
    const made = new Renderer(ground.current as HTMLCanvasElement, canvas, source);
    renderer.current = made;
    listenTo(canvas, made, () => latestTool.current);
    const unsubscribe = subscribe?.(() => made.redraw());
    return () => {
      unsubscribe?.();
      made.stop();
    };
  }, []);
  useLayoutEffect(() => renderer.current?.show(source));

  useEffect(() => {
    const { agents, entities } = contents();
    const at = [...agents, ...entities].find(({ id }) => id === selected)?.at;
    if (at) renderer.current?.reveal(at);
  }, [selected, floor?.name, storey]);

  useLayoutEffect(() => {
    function onKeyDown({ key, defaultPrevented }: KeyboardEvent): void {
      if (key === "Escape" && !defaultPrevented && !document.querySelector("dialog[open]")) onLeaveTool?.();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [onLeaveTool]);

  const zoom = (factor: number) => () => renderer.current?.look((camera) => camera.zoom(factor));
  return (
    <section class={`map ${onLeaveTool ? "aiming" : ""}`} aria-label="Map">
      <canvas ref={ground} />
      {/* biome-ignore lint/a11y: it takes the arrow keys, so a screen reader must pass them on */}
      <canvas ref={top} tabIndex={0} role="application" aria-label={LABEL} />
      <span class="crosshair" />
      {children}
      {picker}
      <div class="float zoom">
        <Button icon="plus" label="Zoom in" look="quiet" onClick={zoom(1.4)} />
        <Button icon="minus" label="Zoom out" look="quiet" onClick={zoom(1 / 1.4)} />
        <Button icon="fit" label="Show everything" look="quiet" onClick={() => renderer.current?.fit()} />
      </div>
    </section>
  );
}
