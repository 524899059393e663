import { dirname, isAbsolute, join, normalize } from "node:path";
import { Refusal } from "../../core/refusal.ts";
import { type JoinedWorld, joinFiles } from "../../document/include.ts";
import { textOf } from "../../document/text.ts";
import { inlineMapFiles } from "../../space/map-files.ts";
import { CliError } from "../exit.ts";
import { readBytes } from "../files.ts";
import type { OnFile } from "./modules.ts";

/** Puts in the files that a world names, from the disk. `texts` gets the text of each one that it includes. */
export function withNamedFiles(
  world: unknown,
  worldFile: string,
  texts: Map<string, string>,
  onFile?: OnFile,
): JoinedWorld {
  const resolve = (name: string, writtenIn = worldFile) =>
    isAbsolute(name) ? name : join(dirname(writtenIn), name.replaceAll("\\", "/"));

  function read(file: string, path: string): string {
    onFile?.(file);
    try {
      return textOf(readBytes(file));
    } catch (error) {
      if (error instanceof CliError) throw Refusal.invalid([{ path, message: error.message }]);
      throw error instanceof Refusal ? Refusal.invalid([{ path, message: `${file}: ${error.message}` }]) : error;
    }
  }

  return joinFiles(world, {
    resolve,
    read(file, path) {
      if (file === normalize(worldFile)) {
        throw Refusal.invalid([{ path, message: `${file} is the world's own file; remove it from this list` }]);
      }
      texts.set(file, read(file, path));
      return texts.get(file);
    },
    inlineMaps: (part, file) =>
      inlineMapFiles(part, { resolve: (name, writtenIn = file) => resolve(name, writtenIn), read }),
  });
}
