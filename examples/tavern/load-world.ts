import { readFileSync } from "node:fs";
import { parse } from "yaml";
import type { WorldDocument } from "../../src/client/index.ts";

const read = (name: string) => readFileSync(new URL(name, import.meta.url), "utf8");

/** The world, with the very map that Phaser draws. */
export const tavernWorld = (): WorldDocument => ({
  ...parse(read("world.yaml")),
  map: { tiled: JSON.parse(read("public/village.tmj")) },
});
