#!/usr/bin/env node
import { Console } from "node:console";
import { CommanderError } from "commander";
import { EXIT, toCliError } from "./exit.ts";
import { describeFindings } from "./findings.ts";
import { createProgram } from "./program.ts";
import { printError, printJson } from "./terminal.ts";

// `townsfolk tail | head` closes the pipe, which is not an error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

let wantsJson = false;

const program = createProgram().hook("preAction", (_, command) => {
  wantsJson = command.opts().json === true;
  // The user's own tasks and `interrupts.log` must not write into the JSON.
  if (wantsJson) globalThis.console = new Console(process.stderr);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
  } else {
    const { exitCode, message, findings } = toCliError(error);
    if (wantsJson) printJson({ error: message, findings });
    else printError(describeFindings(findings) + message);
    process.exitCode = exitCode;
  }
}
