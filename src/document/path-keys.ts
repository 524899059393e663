import { parse } from "jsonc-parser";
import type { Key } from "./source.ts";

const PATH_STEP = /\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|[^.[]+/g;

/** The reverse of `pathTo`. A path may come from a URL, so quoted keys go through a parser that never throws. */
export const keysOf = (path: string): Key[] =>
  Array.from(path.matchAll(PATH_STEP), ([plain, index, quoted]) =>
    index ? Number(index) : quoted ? String(parse(quoted)) : plain,
  );
