import type { Problem } from "../../schemas/views.ts";
import { World } from "../../schemas/world.ts";
import { LIMITS } from "../core/limits.ts";
import { pathTo } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { isObject, own } from "../core/value.ts";
import { keysOf } from "./path-keys.ts";
import { readDocument } from "./read.ts";
import type { Key } from "./source.ts";
import { americanSpelling } from "./spelling.ts";

/** Where the files that a world includes come from. An undefined file is the world's own. */
export interface IncludeSource {
  /** The file that a name stands for when it is written in another file. */
  resolve(name: string, writtenIn?: string): string;
  /** A file's text, or its parsed data. Throws a `Refusal` under `path` if there is no such file. */
  read(file: string, path: string): unknown;
  /** Puts in the map files that one file names, since their paths start from that file. */
  inlineMaps(part: unknown, file?: string): unknown;
}

/** A place in one of a world's files. */
export interface Origin {
  file?: string;
  path: string;
}

export interface JoinedWorld {
  document: unknown;
  /** Where a path of the document was written. */
  originOf(path: string): Origin;
}

interface Part {
  file?: string;
  /** The file's name as `include` has it, which unlike `file` says nothing of the author's disk. */
  name?: string;
  sections: [key: string, value: unknown][];
}

const LISTS = new Set(
  Object.entries(World.shape).flatMap(([key, { def }]) =>
    "innerType" in def && def.innerType.def.type === "array" ? key : [],
  ),
);
const BRITISH = new Map(Object.keys(World.shape).map((key) => [americanSpelling(key), key]));

/** Joins a world and the files that it includes into one document. A world that names no file is given back itself. */
export function joinFiles(world: unknown, source: IncludeSource): JoinedWorld {
  if (!isObject(world) || !Object.hasOwn(world, "include")) {
    return { document: source.inlineMaps(world), originOf: (path) => ({ path }) };
  }
  const parts = readParts(world, source);
  const joiner = new Joiner();
  for (const part of parts) joiner.add(part);
  if (joiner.errors.length > 0) throw Refusal.invalid(joiner.errors.slice(0, LIMITS.problems));
  const included = parts.flatMap(({ name, sections }) =>
    name === undefined ? [] : { file: name, keys: sections.map(([key]) => key) },
  );
  return { document: { ...joiner.document, included }, originOf: (path) => joiner.originOf(path) };
}

/** Depth first, each file before those that it includes. A file that is named twice counts once. */
function readParts(world: unknown, source: IncludeSource): Part[] {
  const parts: Part[] = [];
  const seen = new Set<string>();

  function visit(contents: unknown, file?: string, name?: string): void {
    const written = inFile(file, () => source.inlineMaps(contents, file));
    if (!isObject(written)) throw refusal(file, "", "an included file is an object with some of a world's keys");
    const { include, $schema: _, ...sections } = written;
    parts.push({ file, name, sections: Object.entries(sections) });

    for (const [index, each] of [include ?? []].flat().entries()) {
      const path = pathTo("include", index);
      if (typeof each !== "string" || !/\.(ya?ml|jsonc?)$/i.test(each)) {
        throw refusal(file, path, "give the name of a YAML or JSON file, such as people.yaml");
      }
      const included = source.resolve(each, file);
      if (seen.has(included)) continue;
      if (seen.add(included).size > LIMITS.includedFiles) {
        throw refusal(file, path, `a world may include ${LIMITS.includedFiles} files; join some of them`);
      }
      const text = inFile(file, () => source.read(included, path));
      visit(typeof text === "string" ? inFile(included, () => readDocument(text)) : text, included, each);
    }
  }

  visit(world);
  return parts;
}

const refusal = (file: string | undefined, path: string, message: string) => Refusal.invalid([{ file, path, message }]);

function inFile<T>(file: string | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal) || file === undefined) throw error;
    const errors = error.errors.map((problem) => ({ ...problem, file }));
    throw new Refusal(error.kind, `${file}: ${error.message}`, errors);
  }
}

/** Joins lists end to end, and objects name by name. */
class Joiner {
  readonly errors: Problem[] = [];
  readonly document: Record<string, unknown> = Object.create(null);
  /** By path in the document. */
  readonly #origins = new Map<string, { part: Part; keys: Key[] }>();

  add(part: Part): void {
    for (const [written, value] of part.sections) {
      const key = BRITISH.get(written) ?? written;
      if (LISTS.has(key)) this.#append(key, value, part);
      else if (key !== "version" || value !== this.document.version) this.#put(this.document, [key], value, part);
    }
  }

  originOf(path: string): Origin {
    const keys = keysOf(path).map((key, depth) => (depth === 0 && BRITISH.get(String(key))) || key);
    for (let depth = keys.length; depth > 0; depth--) {
      const origin = this.#origins.get(pathTo("", ...keys.slice(0, depth)));
      if (origin) return { file: origin.part.file, path: pathTo("", ...origin.keys, ...keys.slice(depth)) };
    }
    return { path };
  }

  #append(key: string, value: unknown, part: Part): void {
    if (value === null || value === undefined || (isObject(value) && Object.keys(value).length === 0)) return;
    if (!this.#origins.has(key)) this.#origins.set(key, { part, keys: [key] });
    this.document[key] ??= [];
    const list = this.document[key] as unknown[];
    for (const [index, item] of [value].flat().entries()) {
      this.#origins.set(pathTo(key, list.length), { part, keys: [key, index] });
      list.push(item);
    }
  }

  #put(parent: Record<string, unknown>, keys: string[], value: unknown, part: Part): void {
    const [path, key] = [pathTo("", ...keys), keys.at(-1) as string];
    const isSection = keys.length === 1 || path === "interrupts.kinds";
    if (isSection && (value === null || value === undefined || (Array.isArray(value) && value.length === 0))) return;

    const first = this.#origins.get(path);
    if (!first) {
      this.#origins.set(path, { part, keys });
      parent[key] = isSection && isObject(value) ? Object.create(null) : value;
    }
    const section = own(parent, key);
    if (isSection && isObject(value) && isObject(section)) {
      for (const [name, each] of Object.entries(value)) this.#put(section, [...keys, name], each, part);
    } else if (first) {
      const message = `this is also given in ${first.part.name ?? "the world's own file"}; remove or rename one`;
      this.errors.push({ file: part.file, path, message });
    }
  }
}
