import type { Point } from "../../schemas/common.ts";
import { distance, distanceToBox } from "../../src/core/geometry.ts";
import { toFlat } from "../../src/core/position.ts";
import type { Camera } from "./camera.ts";
import type { Hit, MapContents } from "./contents.ts";
import { agentRadius } from "./surface.ts";

const SLACK_PIXELS = 6;

/**
 * The nearest agent, entity or mark within a few pixels of a place, or else the smallest entity that covers the place.
 */
export function hitAt({ agents, entities }: MapContents, camera: Camera, place: Point): Hit | undefined {
  let best: Hit | undefined;
  let nearest = (agentRadius(camera) + SLACK_PIXELS) / camera.scale;
  function consider(id: string, at: Point, type: Hit["type"], mark?: number): void {
    const gap = distance(toFlat(at), place);
    if (gap >= nearest) return;
    nearest = gap;
    best = { id, at, type, mark };
  }
  // In a tie, what is drawn on top comes first.
  for (const { id, at, player } of entities) if (player) consider(id, at, "player");
  for (const { id, at } of agents) consider(id, at, "agent");
  for (const { id, at, marks = [] } of entities) {
    consider(id, at, "entity");
    for (const [index, mark] of marks.entries()) consider(id, mark.at, "mark", index);
  }
  if (best) return best;

  const covering = entities.flatMap(({ id, at, size }) =>
    size && distanceToBox(place, at, size) <= 0 ? { id, at, area: size[0] * size[1] } : [],
  );
  const [smallest] = covering.sort((a, b) => a.area - b.area);
  return smallest && { id: smallest.id, at: smallest.at, type: "entity" };
}
