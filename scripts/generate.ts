// Writes schemas/generated. With --check, only fails if it is stale.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { Save } from "../schemas/save.ts";
import { World } from "../schemas/world.ts";
import { jsonSchemaOf, openApiDocument } from "../workers/api/openapi.ts";
import { OPERATIONS } from "../workers/api/operations.ts";

const folder = new URL("../schemas/generated/", import.meta.url);

const documents = {
  "world.schema.json": jsonSchemaOf(World),
  "save.schema.json": jsonSchemaOf(Save),
  "openapi.json": openApiDocument(OPERATIONS),
};

for (const [name, document] of Object.entries(documents)) {
  const file = new URL(name, folder);
  const text = `${JSON.stringify(document, null, 2)}\n`;
  if (existsSync(file) && readFileSync(file, "utf8").replaceAll("\r\n", "\n") === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`schemas/generated/${name} is stale; run \`npm run generate\``);
    process.exitCode = 1;
  } else {
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, text);
  }
}
