import { useLayoutEffect, useRef } from "preact/hooks";
import { isDark } from "../ui/theme.tsx";
import { Camera } from "./camera.ts";
import { drawGround } from "./draw-ground.ts";
import { drawMarks, drawThing } from "./draw-things.ts";
import { extentOf } from "./painter.ts";
import { paletteOf } from "./palette.ts";
import { penOn } from "./pen.ts";
import type { Figure, Floor, Thing } from "./picture.ts";
import { Sprites } from "./sprites.ts";

const SIZE = { width: 336, height: 180 };
const MARGIN = { x: 14, y: 12 };

export interface Sketch {
  floor: Floor | null;
  figures: Figure[];
  things: Thing[];
}

/** A small, still map. It is blank until there is a sketch. */
export function Thumbnail({ sketch }: { sketch: Sketch | undefined }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = paletteOf(isDark.value);
  useLayoutEffect(() => {
    if (!sketch || !canvas.current) return;
    const camera = Object.assign(new Camera(), SIZE);
    camera.fit(extentOf(sketch.floor, sketch), MARGIN);
    const pen = penOn(canvas.current, camera, palette);
    const sprites = new Sprites();
    sprites.prepare(pen, devicePixelRatio);
    drawGround(pen, sketch.floor);
    for (const thing of sketch.things) drawThing(pen, thing);
    for (const thing of sketch.things) drawMarks(pen, thing);
    for (const { at, facing, colour } of sketch.figures) sprites.stamp(pen, at, facing, colour);
  }, [sketch, palette]);
  return <canvas ref={canvas} class="thumbnail" />;
}
