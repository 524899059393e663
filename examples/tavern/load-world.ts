import { readFileSync } from "node:fs";
import { parse } from "yaml";
import type { WorldDocument } from "../../src/client/index.ts";

const read = (name: string) => readFileSync(new URL(name, import.meta.url), "utf8");

/** The world, with the contents of the map that it names: the very one that Phaser draws. */
export function tavernWorld(): WorldDocument {
  const world = parse(read("world.yaml"));
  return { ...world, map: { ...world.map, tiled: read(world.map.tiled) } };
}
