import { useLayoutEffect, useRef } from "preact/hooks";
import { isDark } from "../ui/theme.tsx";
import { Camera } from "./camera.ts";
import type { DrawnAgent, DrawnEntity, Floor } from "./contents.ts";
import { drawEntity, drawMarks } from "./draw-entities.ts";
import { drawGround } from "./draw-ground.ts";
import { paletteOf } from "./palette.ts";
import { extentOf } from "./renderer.ts";
import { Sprites } from "./sprites.ts";
import { surfaceOf } from "./surface.ts";

const SIZE = { width: 336, height: 180 };
const MARGIN = { x: 14, y: 12 };

export interface Preview {
  floor: Floor | null;
  agents: DrawnAgent[];
  entities: DrawnEntity[];
}

/** A small, still map. It is blank until `preview` has loaded. */
export function Thumbnail({ preview }: { preview: Preview | undefined }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = paletteOf(isDark.value);
  useLayoutEffect(() => {
    if (!preview || !canvas.current) return;
    const camera = Object.assign(new Camera(), SIZE);
    camera.fit(extentOf(preview.floor, preview), MARGIN);
    const surface = surfaceOf(canvas.current, camera, palette);
    const sprites = new Sprites();
    sprites.prepare(surface, devicePixelRatio);
    drawGround(surface, preview.floor);
    for (const entity of preview.entities) drawEntity(surface, entity);
    for (const entity of preview.entities) drawMarks(surface, entity);
    for (const { at, facing, colour } of preview.agents) sprites.stamp(surface, at, facing, colour);
  }, [preview, palette]);
  return <canvas ref={canvas} class="thumbnail" />;
}
