import { existsSync } from "node:fs";
import { World } from "../../../schemas/world.ts";
import { bakeWorld } from "../../bake/bake-world.ts";
import { readDocument } from "../../document/read.ts";
import { textOf } from "../../document/text.ts";
import { validate } from "../../document/validate.ts";
import { CliError, EXIT } from "../exit.ts";
import { readBytes } from "../files.ts";
import { type SourceFile, withLocatedErrors } from "../findings.ts";
import { withBakedLevels } from "../level/bake-levels.ts";
import { printError } from "../terminal.ts";
import { importObject, isModule, type OnFile } from "./modules.ts";
import { withNamedFiles } from "./named-files.ts";

export interface WorldFile extends SourceFile {
  document: unknown;
  /** What a server is sent: the file's own text, comments and all, unless other files were inlined. */
  text: string;
}

const DEFAULT_NAMES = ["world.yaml", "world.yml", "world.json", "world.ts"];

export function findWorld(named: string | undefined): string {
  if (named !== undefined) return named;
  const [file, other] = DEFAULT_NAMES.filter((each) => existsSync(each));
  if (other !== undefined) printError(`Using ${file}; to use ${other}, name it or remove ${file}.`);
  if (file !== undefined) return file;
  throw new CliError(
    "there is no world.yaml here; name the world's file, or start one with `townsfolk init`",
    EXIT.usage,
  );
}

/** Calls `onFile` with each file that the world depends on, even if reading then fails. */
export async function readWorld(file: string, onFile?: OnFile): Promise<WorldFile> {
  onFile?.(file);
  const bytes = isModule(file) ? undefined : readBytes(file);
  const included = new Map<string, string>();
  return withLocatedErrors({ file, bytes, included }, async () => {
    const written = bytes ? readDocument(bytes) : bakeWorld(await importObject(file, "world", onFile));
    // `JSON.stringify` would silently drop a function, and throw on a circular reference.
    if (!bytes) validate(World, written);
    const { document: joined, originOf } = withNamedFiles(written, file, included, onFile);
    const document = await withBakedLevels(joined, file, onFile);
    const text = bytes && document === written ? textOf(bytes) : JSON.stringify(document, null, 2);
    return { file, bytes, included, originOf, document, text };
  });
}
