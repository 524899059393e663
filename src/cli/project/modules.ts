import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Extensions } from "../../model/extensions.ts";
import { Stop } from "../exit.ts";

export const isModule = (file: string): boolean => /\.[cm]?[jt]s$/i.test(file);

/** Runs the user's TypeScript afresh, and gives its export called `name`, or else its default one. */
export async function importObject(file: string, name: string, onFile?: (file: string) => void): Promise<object> {
  if (!existsSync(file)) throw new Stop(`cannot read ${file}: no such file or folder`);
  const { tsImport } = await import("tsx/esm/api");
  const onImport = (url: string) => {
    if (url.startsWith("file:") && !url.includes("/node_modules/")) onFile?.(fileURLToPath(url));
  };
  const module = await tsImport(pathToFileURL(resolve(file)).href, { parentURL: import.meta.url, onImport }).catch(
    (error) => {
      throw new Stop(`${file} did not run: ${error instanceof Error ? error.message : error}`);
    },
  );
  // In a CommonJS project, the exports arrive inside `default`.
  const exports = module.default?.__esModule ? module.default : module;
  const value = exports[name] ?? exports.default;
  if (typeof value === "object" && value !== null) return value;
  throw new Stop(`${file} must export an object, as its default or as \`${name}\``);
}

/** The user's tasks, functions and behaviours: the file that was named, or the one where `init` puts it. */
export async function readExtensions(named: string | undefined, worldFile: string): Promise<Extensions> {
  const folder = dirname(worldFile);
  const usual = [join(folder, "extensions.ts"), join(folder, "src/extensions.ts"), "src/extensions.ts"];
  const file = named ?? usual.find((each) => existsSync(each));
  return file === undefined ? {} : importObject(file, "extensions");
}
