import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, relative, resolve } from "node:path";
import { readDocument } from "../../document/read.ts";

const manifest = createRequire(import.meta.url).resolve("townsfolk/package.json");

type Dependencies = { townsfolk?: string };
type Manifest = { version: string; dependencies?: Dependencies; devDependencies?: Dependencies };

const readJson = (file: string) => readDocument(readFileSync(file), "json") as Manifest;

export const PACKAGE_ROOT = dirname(manifest);

export const VERSION: string = readJson(manifest).version;

/** How a project in `folder` can depend on this very copy, be it from a registry, git, a tarball or a checkout. */
export function dependencyFrom(folder: string): string {
  const local = (path: string) => `file:${relative(folder, path).replaceAll("\\", "/")}`;
  if (basename(dirname(PACKAGE_ROOT)) !== "node_modules") return local(PACKAGE_ROOT);
  const installer = resolve(PACKAGE_ROOT, "../..");
  const file = join(installer, "package.json");
  const { dependencies, devDependencies } = existsSync(file) ? readJson(file) : ({} as Partial<Manifest>);
  const asked = dependencies?.townsfolk ?? devDependencies?.townsfolk ?? `^${VERSION}`;
  return asked.startsWith("file:") ? local(resolve(installer, asked.slice("file:".length))) : asked;
}
