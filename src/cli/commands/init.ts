import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Command } from "commander";
import { CliError } from "../exit.ts";
import { replaceFile, usingFile } from "../files.ts";
import { manifestFor } from "../project/manifest.ts";
import { PACKAGE_ROOT } from "../project/own-package.ts";
import { print, printJson } from "../terminal.ts";

const TEMPLATE = join(PACKAGE_ROOT, "template");

/** The name in the template's wrangler.toml. */
const PLACEHOLDER = "my-town";

const IGNORED = ["node_modules/", ".wrangler/", ".dev.vars", "worker-configuration.d.ts"];

export const init = new Command("init")
  .description("start a project: a world, a Worker, its wrangler.toml and a test")
  .argument("[folder]", "where to put it", ".")
  .option("--json", "print JSON")
  .action(async (folder: string, { json }: { json?: boolean }) => {
    const copied = readdirSync(TEMPLATE, { recursive: true, encoding: "utf8" })
      .filter((file) => statSync(join(TEMPLATE, file)).isFile())
      .sort();
    // Wrangler would prefer a wrangler.json or wrangler.jsonc to our wrangler.toml.
    const taken = [...copied, "wrangler.json", "wrangler.jsonc"].filter((file) => existsSync(join(folder, file)));
    if (taken.length > 0) {
      const fix = "name a new folder, as in `townsfolk init town`";
      throw new CliError(`${resolve(folder)} already has ${taken.join(", ")}, so nothing was written; ${fix}`);
    }
    const name = workerName(folder);
    const manifest = await manifestFor(folder, name);
    usingFile("write", folder, () => {
      for (const file of copied) {
        mkdirSync(dirname(join(folder, file)), { recursive: true });
        writeFileSync(join(folder, file), readFileSync(join(TEMPLATE, file), "utf8").replace(PLACEHOLDER, name));
      }
      addIgnoreLines(join(folder, ".gitignore"));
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

function addIgnoreLines(file: string): void {
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  const lines = IGNORED.filter((line) => !text.split(/\r?\n/).includes(line));
  appendFileSync(file, (/(^|\n)$/.test(text) ? "" : "\n") + lines.map((line) => `${line}\n`).join(""));
}
