// `npm run tavern:art`: draws the maps and the people again, over any edits made in Tiled.
import { writeFileSync } from "node:fs";
import { cottage, house, shop, tavern } from "./interiors.ts";
import { people } from "./people.ts";
import { toPng } from "./png.ts";
import { village } from "./village.ts";

const write = (name: string, contents: string | Uint8Array) =>
  writeFileSync(new URL(`../public/${name}`, import.meta.url), contents);

const maps = { village: village(), tavern: tavern(), shop: shop(), cottage: cottage(), house: house() };
for (const [name, map] of Object.entries(maps)) {
  const { json, sheet } = map.export(name);
  write(`maps/${name}.tmj`, `${JSON.stringify(json)}\n`);
  write(`maps/${name}.png`, toPng(sheet));
}
write("people.png", toPng(people()));
