import { Command } from "commander";
import { loadWorld } from "../../world/load.ts";
import { EXIT, toCliError } from "../exit.ts";
import { describeFindings, type Finding, findingsIn, withLocatedErrors } from "../findings.ts";
import { readExtensions } from "../project/modules.ts";
import { findWorld, readWorld } from "../project/world-file.ts";
import { counted, print, printJson } from "../terminal.ts";

interface Options {
  extensions?: string;
  strict?: boolean;
  json?: boolean;
}

export const check = new Command("check")
  .description("list the errors and warnings of worlds")
  .argument("[worlds...]", "YAML, JSON or TypeScript files (default: world.yaml)")
  .option("--extensions <file>", "your tasks, functions and behaviours (default: src/extensions.ts)")
  .option("--strict", "fail on warnings too")
  .option("--json", "print JSON")
  .action(async (named: string[], { extensions, strict, json }: Options) => {
    const files = named.length > 0 ? named : [findWorld(undefined)];
    const findings: Finding[] = [];
    for (const file of files) findings.push(...(await findingsOf(file, extensions)));

    const errors = findings.filter(({ severity }) => severity === "error").length;
    const ok = (strict ? findings.length : errors) === 0;
    const subject = files.length === 1 ? files[0] : counted(files.length, "world");
    const totals = `${counted(errors, "error")}, ${counted(findings.length - errors, "warning")}`;
    if (json) printJson({ ok, findings });
    else print(`${describeFindings(findings)}${subject}: ${totals}`);
    if (!ok) process.exitCode = EXIT.refused;
  });

async function findingsOf(file: string, extensionsFile: string | undefined): Promise<Finding[]> {
  try {
    const world = await readWorld(file);
    const extensions = await readExtensions(extensionsFile, file);
    const { warnings } = await withLocatedErrors(world, () => loadWorld(world.document, extensions));
    return findingsIn(world, warnings);
  } catch (error) {
    const { findings, message } = toCliError(error);
    return findings.length > 0 ? findings : [{ severity: "error", file, path: "", message }];
  }
}
