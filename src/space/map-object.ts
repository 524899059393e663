import type { JsonObject, Point } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import { quote } from "../core/suggest.ts";
import { MapError } from "./map-error.ts";

/** A named object of a map, in tiles, or on a mesh in metres. */
export type MapObject = {
  id: string;
  /** The centre. */
  at: Point;
  tags: string[];
  size?: Point;
  facing?: number;
  blackboard: JsonObject;
  /** The vertices of a polyline or polygon, where they are on the map. */
  points?: Point[];
};

/** Gives a map's named objects, with a prefix on their ids and on their references to one another. */
export type ObjectsWithPrefix = (prefix: string) => MapObject[];

/** `bed`, `bed2`, `bed3`, passing over any number that would take another object's own name. */
export function numberRepeats(names: string[], path: string): string[] {
  const taken = new Set(names);
  const lastNumbers = new Map<string, number>();
  return names.map((name) => {
    let number = (lastNumbers.get(name) ?? 0) + 1;
    while (number > 1 && taken.has(`${name}${number}`)) number++;
    lastNumbers.set(name, number);
    const id = number === 1 ? name : `${name}${number}`;
    if (id.length > LIMITS.nameLength) {
      throw new MapError(path, `the repeated name ${quote(name)} has no room for a number; shorten it`);
    }
    taken.add(id);
    return id;
  });
}
