import { dirname, isAbsolute, join } from "node:path";
import { Refusal } from "../../core/refusal.ts";
import { textOf } from "../../document/text.ts";
import { inlineMapFiles } from "../../space/map-files.ts";
import { CliError } from "../exit.ts";
import { readBytes } from "../files.ts";
import type { OnFile } from "./modules.ts";

/** Inlines the map files that a world names, from the disk. */
export function withMapFiles(world: unknown, worldFile: string, onFile?: OnFile): unknown {
  return inlineMapFiles(world, {
    resolve: (name, writtenIn = worldFile) =>
      isAbsolute(name) ? name : join(dirname(writtenIn), name.replaceAll("\\", "/")),
    read(file, path) {
      onFile?.(file);
      try {
        return textOf(readBytes(file));
      } catch (error) {
        if (error instanceof CliError) throw Refusal.invalid([{ path, message: error.message }]);
        throw error instanceof Refusal ? Refusal.invalid([{ path, message: `${file}: ${error.message}` }]) : error;
      }
    },
  });
}
