import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { checkExtensions } from "../../model/check-extensions.ts";
import type { Extensions } from "../../model/extensions.ts";
import type { SceneOptions } from "../../standalone/scene.ts";
import { CliError } from "../exit.ts";
import { requireFile } from "../files.ts";
import { withLocatedErrors } from "../findings.ts";

/** Called with each file that a world depends on, so that `dev` can watch it. */
export type OnFile = (file: string) => void;

export const isModule = (file: string): boolean => /\.[cm]?[jt]s$/i.test(file);

const isUserFile = (file: string) => !/[\\/]node_modules[\\/]/.test(file);

/** tsx tells one run's modules from another's by this query. */
const QUERY = /\?(?:tsx-)?namespace=[\w-]+/g;

/** `/path/file.ts:3:7` in a stack, or at the start of a line of the compiler's message. */
const STACK_FRAME = /(?:^\s*at (?:async )?|\(|^)((?:file:\/\/|[A-Z]:)?[\\/].*?\.[cm]?[jt]sx?):(\d+):\d+/gm;

/** Runs the user's TypeScript afresh, and returns its export called `name`, or else its default export. */
export async function importObject(file: string, name: string, onFile?: OnFile): Promise<object> {
  requireFile(file);
  const module = await importAfresh(file, onFile).catch((error) => {
    const place = userFrameOf(error);
    // A module that failed is in no cache, but must be watched, since the user will fix it next.
    if (place) onFile?.(place.file);
    const where = place ? ` (at ${relative(".", place.file)}:${place.line})` : "";
    throw new CliError(`${file} did not run: ${reasonOf(error)}${where}`);
  });
  // In a CommonJS project, the exports arrive inside `default`.
  const exports = module.default?.__esModule ? module.default : module;
  const value = exports[name] ?? exports.default;
  if (typeof value === "object" && value !== null) return value;
  throw new CliError(`${file} must export an object, as its default or as \`${name}\``);
}

async function importAfresh(file: string, onFile?: OnFile) {
  const { tsImport } = await import("tsx/esm/api");
  const onImport = (url: string) => {
    if (url.startsWith("file:") && isUserFile(url)) onFile?.(fileURLToPath(url));
  };
  const { cache } = createRequire(import.meta.url);
  const cached = new Set(Object.keys(cache));
  try {
    return await tsImport(pathToFileURL(resolve(file)).href, { parentURL: import.meta.url, onImport });
  } finally {
    // `npm init` makes a CommonJS project, whose imports are `require`s, and `onImport` is not called for those.
    for (const key of Object.keys(cache).filter((each) => !cached.has(each))) {
      const required = key.replace(QUERY, "");
      if (isUserFile(required)) onFile?.(required);
      if (isUserFile(required) || required !== key) delete cache[key];
    }
  }
}

/** The innermost stack frame that is in the user's own files. */
function userFrameOf(error: unknown): { file: string; line: string } | undefined {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  return [...stack.replace(QUERY, "").matchAll(STACK_FRAME)]
    .map(([, path = "", line = ""]) => ({ file: path.startsWith("file:") ? fileURLToPath(path) : path, line }))
    .find(({ file }) => isUserFile(file));
}

/** An error's message, without the compiler's preamble or Node's require stack. */
function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /: ERROR: (.*)/.exec(message)?.[1] ?? message.replace(/\nRequire stack:.*/s, "").replace(QUERY, "");
}

/** The user's tasks, functions and behaviours: the file that was named, or the one where `init` puts it. */
export async function readExtensions(
  named: string | undefined,
  worldFile: string,
): Promise<Extensions & Pick<SceneOptions, "orders">> {
  const folder = dirname(worldFile);
  const usual = [join(folder, "extensions.ts"), join(folder, "src/extensions.ts"), "src/extensions.ts"];
  const file = named ?? usual.find((each) => existsSync(each));
  if (file === undefined) return {};
  const extensions = await importObject(file, "extensions");
  await withLocatedErrors({ file }, () => checkExtensions(extensions));
  return extensions;
}
