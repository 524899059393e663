import { samePoint } from "../core/geometry.ts";
import { type Position, toPoint } from "../core/position.ts";
import type { Stage } from "../model/stage.ts";

export const rounded = (n: number): number => Math.round(n * 100) / 100;

/** The id of the entity that is at a position, or that has a mark or a slot there. */
export function entityAt(stage: Stage, at: Position): string | undefined {
  let owner: string | undefined;
  for (const entity of stage.entities.values()) {
    const { id, marks = [], slots = [] } = entity.shape;
    if (samePoint(stage.positionOf(entity), at)) return id;
    if ([...marks, ...slots].some((part) => part.at && samePoint(part.at, at))) owner ??= id;
  }
  return owner;
}

/** A place as a world's author knows it: by id where it has one, and otherwise by its coordinates. */
export const placeName = (stage: Stage, place: string | Position): string =>
  typeof place === "string" ? place : (entityAt(stage, place) ?? `[${toPoint(place).map(rounded).join(", ")}]`);
