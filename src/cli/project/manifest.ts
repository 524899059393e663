import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isObject } from "../../core/value.ts";
import { readDocument } from "../../document/read.ts";
import { CliError } from "../exit.ts";
import { readBytes } from "../files.ts";
import { withLocatedErrors } from "../findings.ts";
import { dependencyFrom } from "./own-package.ts";

/** The last wrangler that runs on Node 20. */
const WRANGLER = "4.86.0";

/** Adds what the project needs to any package.json that is there, and keeps all of its existing values. */
export async function manifestFor(folder: string, name: string): Promise<object> {
  const file = join(folder, "package.json");
  const bytes = existsSync(file) ? readBytes(file) : undefined;
  const theirs = bytes ? await withLocatedErrors({ file, bytes }, () => readDocument(bytes, "json")) : {};
  if (!isObject(theirs)) throw new CliError(`${file} must hold an object; mend it or remove it`);
  const section = (key: string) => (isObject(theirs[key]) ? theirs[key] : {});
  const installed = { ...section("dependencies"), ...section("devDependencies") };
  const missing = (wanted: object) => Object.fromEntries(Object.entries(wanted).filter(([key]) => !(key in installed)));
  // `npm init` leaves a test script that only fails.
  const scripts = Object.entries(section("scripts")).filter(([, script]) => !/no test specified/.test(String(script)));
  const wrangler = Number.parseInt(process.versions.node, 10) < 22 ? WRANGLER : `^${WRANGLER}`;
  return {
    ...(theirs.name === undefined && { name, private: true, type: "module" }),
    ...theirs,
    scripts: {
      dev: "townsfolk dev",
      test: "vitest run",
      typecheck: "wrangler types && tsc",
      deploy: "wrangler deploy",
      ...Object.fromEntries(scripts),
    },
    dependencies: { ...section("dependencies"), ...missing({ townsfolk: dependencyFrom(resolve(folder)) }) },
    devDependencies: {
      ...section("devDependencies"),
      ...missing({ typescript: "^7.1.0", vitest: "~4.1.0", wrangler }),
    },
  };
}
