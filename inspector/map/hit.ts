import type { Point } from "../../schemas/common.ts";
import { distance, distanceToBox } from "../../src/core/geometry.ts";
import type { Camera } from "./camera.ts";
import { figureRadius } from "./pen.ts";
import type { Hit, Picture } from "./picture.ts";

const SLACK_PIXELS = 6;

/** The nearest thing within a finger's reach of a place, or else the smallest entity that covers it. */
export function hitAt({ figures, things }: Picture, camera: Camera, place: Point): Hit | undefined {
  let best: Hit | undefined;
  let nearest = (figureRadius(camera) + SLACK_PIXELS) / camera.scale;
  function consider(id: string, at: Point, is: Hit["is"], mark?: number): void {
    const gap = distance(at, place);
    if (gap >= nearest) return;
    nearest = gap;
    best = { id, at, is, mark };
  }
  // In a tie, what is drawn on top comes first.
  for (const { id, at, player } of things) if (player) consider(id, at, "player");
  for (const { id, at } of figures) consider(id, at, "agent");
  for (const { id, at, marks = [] } of things) {
    consider(id, at, "entity");
    for (const [index, mark] of marks.entries()) consider(id, mark.at, "mark", index);
  }
  if (best) return best;

  const covering = things.flatMap(({ id, at, size }) =>
    size && distanceToBox(place, at, size) <= 0 ? { id, at, area: size[0] * size[1] } : [],
  );
  const [smallest] = covering.sort((a, b) => a.area - b.area);
  return smallest && { id: smallest.id, at: smallest.at, is: "entity" };
}
