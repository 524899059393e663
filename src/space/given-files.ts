import { Refusal } from "../core/refusal.ts";
import { unknownName } from "../core/suggest.ts";
import { readDocument } from "../document/read.ts";
import { textOf } from "../document/text.ts";
import { inlineMapFiles } from "./map-files.ts";
import { matchNames } from "./tiled/external.ts";

/** The maps, tilesets and templates that a world names, by path: each one's text, bytes or parsed JSON. */
export type Files = Record<string, unknown>;

/** Inlines a world's map files where there is no disk. A world that names none is given back as it came. */
export function withGivenFiles<World>(world: World, files: Files | undefined): World | object {
  if (!files) return world;
  const written = typeof world === "string" || world instanceof Uint8Array ? readDocument(world) : world;
  const inlined = inlineMapFiles(written, { resolve, read: (file, path) => contentsOf(files, file, path) });
  return inlined === written ? world : (inlined as object);
}

function resolve(name: string, writtenIn = ""): string {
  const parts = writtenIn.split("/").slice(0, -1);
  for (const part of name.split(/[\\/]/)) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

function contentsOf(files: Files, file: string, path: string): unknown {
  const key = matchNames([file], Object.keys(files)).get(file);
  if (key === undefined) {
    throw Refusal.invalid([
      { path, message: `the option \`files\` has ${unknownName("file", file, Object.keys(files))}` },
    ]);
  }
  const contents = files[key];
  return contents instanceof Uint8Array ? textOf(contents) : contents;
}
