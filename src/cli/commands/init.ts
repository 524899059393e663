import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Command } from "commander";
import { isObject } from "../../core/value.ts";
import { readDocument } from "../../document/read.ts";
import { Stop } from "../exit.ts";
import { onFile, readBytes, replaceFile } from "../files.ts";
import { placingErrors } from "../findings.ts";
import { dependencyFrom, PACKAGE_ROOT } from "../project/own-package.ts";
import { print, printJson } from "../terminal.ts";

const TEMPLATE = join(PACKAGE_ROOT, "template");

/** The name in the template's wrangler.toml. */
const PLACEHOLDER = "my-town";

const IGNORED = ["node_modules/", ".wrangler/", ".dev.vars", "worker-configuration.d.ts"];

/** The last wrangler that runs on Node 20. */
const WRANGLER = "4.86.0";

export const init = new Command("init")
  .description("start a project: a world, a Worker, its wrangler.toml and a test")
  .argument("[folder]", "where to put it", ".")
  .option("--json", "print JSON")
  .action(async (folder: string, { json }: { json?: boolean }) => {
    const copied = readdirSync(TEMPLATE, { recursive: true, encoding: "utf8" })
      .filter((file) => statSync(join(TEMPLATE, file)).isFile())
      .sort();
    // Wrangler would read either of the last two in place of ours.
    const taken = [...copied, "wrangler.json", "wrangler.jsonc"].filter((file) => existsSync(join(folder, file)));
    if (taken.length > 0) {
      const fix = "name a new folder, as in `townsfolk init town`";
      throw new Stop(`${resolve(folder)} already has ${taken.join(", ")}, so nothing was written; ${fix}`);
    }
    const name = workerName(folder);
    const manifest = await manifestFor(folder, name);
    onFile("write", folder, () => {
      for (const file of copied) {
        mkdirSync(dirname(join(folder, file)), { recursive: true });
        writeFileSync(join(folder, file), readFileSync(join(TEMPLATE, file), "utf8").replace(PLACEHOLDER, name));
      }
      ignore(join(folder, ".gitignore"));
    });
    replaceFile(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

    const files = [...copied, ".gitignore", "package.json"];
    const enter = folder === "." ? "" : `  cd ${/\s/.test(folder) ? `"${folder}"` : folder}\n`;
    if (json) printJson({ folder: resolve(folder), files });
    else print(`Wrote ${files.join(", ")}. Next:\n\n${enter}  npm install\n  npx townsfolk dev`);
  });

/** Cloudflare takes lower-case letters, digits and dashes. */
const workerName = (folder: string) =>
  basename(resolve(folder))
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join("-")
    .slice(0, 50)
    .replace(/-$/, "") ?? PLACEHOLDER;

/** Adds what the project needs to any package.json that is there, and changes nothing that it says. */
async function manifestFor(folder: string, name: string): Promise<object> {
  const file = join(folder, "package.json");
  const bytes = existsSync(file) ? readBytes(file) : undefined;
  const theirs = bytes ? await placingErrors({ file, bytes }, () => readDocument(bytes, "json")) : {};
  if (!isObject(theirs)) throw new Stop(`${file} must hold an object; mend it or remove it`);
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

function ignore(file: string): void {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  const lines = IGNORED.filter((line) => !text.split(/\r?\n/).includes(line));
  appendFileSync(file, (/(^|\n)$/.test(text) ? "" : "\n") + lines.map((line) => `${line}\n`).join(""));
}
