import type { Problem } from "../../schemas/views.ts";
import { Refusal } from "../core/refusal.ts";
import { unknownName } from "../core/suggest.ts";
import { type JoinedWorld, joinFiles } from "../document/include.ts";
import { locator } from "../document/locate.ts";
import { readDocument } from "../document/read.ts";
import { textOf } from "../document/text.ts";
import { inlineMapFiles } from "./map-files.ts";
import { matchNames } from "./tiled/external.ts";

/** The files that a world includes, and its maps, tilesets and templates, by path: text, bytes or parsed JSON. */
export type Files = Record<string, unknown>;

/**
 * Puts in the files that a world names where there is no disk, and calls `use` with the result. A world that names none
 * is passed on as it came. If `use` refuses the world, each error in an included file gets that file and its line.
 */
export function withGivenFiles<World, T>(world: World, files: Files | undefined, use: (world: World | object) => T): T {
  if (!files) return use(world);
  const written = typeof world === "string" || world instanceof Uint8Array ? readDocument(world) : world;
  const read = (file: string, path: string) => contentsOf(files, file, path);
  let joined: JoinedWorld | undefined;
  try {
    joined = joinFiles(written, {
      resolve,
      read,
      inlineMaps: (part, file) =>
        inlineMapFiles(part, { resolve: (name, writtenIn = file) => resolve(name, writtenIn), read }),
    });
    return use(joined.document === written ? world : (joined.document as object));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const errors = error.errors.map((problem) => ({ ...problem, ...joined?.originOf(problem.path) }));
    throw errors.some(({ file }) => file) ? Refusal.invalid(withLines(errors, files), error.kind) : error;
  }
}

function withLines(errors: Problem[], files: Files): Problem[] {
  const locators = new Map<string, ReturnType<typeof locator>>();
  return errors.map((problem) => {
    const { file, path, line } = problem;
    const text = file === undefined ? undefined : contentsOf(files, file, path);
    if (file === undefined || typeof text !== "string") return problem;
    if (!locators.has(file)) locators.set(file, locator(text));
    return { ...problem, line: locators.get(file)?.(path)?.line ?? line };
  });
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
