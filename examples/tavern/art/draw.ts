// `npm run tavern:art`: draws the village and its people again, over any edits made in Tiled.
import { writeFileSync } from "node:fs";
import { people } from "./people.ts";
import { toPng } from "./png.ts";
import { village } from "./village.ts";

const { json, sheet } = village().export("village.png");
const files = {
  "village.tmj": `${JSON.stringify(json)}\n`,
  "village.png": toPng(sheet),
  "people.png": toPng(people()),
};

for (const [name, contents] of Object.entries(files))
  writeFileSync(new URL(`../public/${name}`, import.meta.url), contents);
