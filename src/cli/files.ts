import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { CliError } from "./exit.ts";

/** Twice the largest body that a server takes, since a file may be in UTF-16. */
const MAX_MIB = 32;

const REASONS: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "part of its path is not a folder",
  EISDIR: "it is a folder",
  EEXIST: "a file is in the way",
  EACCES: "permission denied",
};

/** Runs a file operation, and turns a system error into a readable message. */
export function usingFile<T>(verb: "read" | "write", file: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    const { code, message, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new CliError(`cannot ${verb} ${file}: ${REASONS[code ?? ""] ?? message}`);
  }
}

export const requireFile = (file: string): void => void usingFile("read", file, () => statSync(file));

export const readBytes = (file: string, maxMib = MAX_MIB): Uint8Array =>
  usingFile("read", file, () => {
    if (statSync(file).size > maxMib * 2 ** 20) throw new CliError(`${file} is over the limit of ${maxMib} MiB`);
    return readFileSync(file);
  });

/** Writes atomically, so a write that fails half way leaves the old file as it was. */
export function replaceFile(file: string, text: string): void {
  const partial = `${file}.${process.pid}.partial`;
  usingFile("write", file, () => {
    try {
      writeFileSync(partial, text);
      renameSync(partial, file);
    } finally {
      rmSync(partial, { force: true });
    }
  });
}

/** `file` is undefined for standard output. */
export function checkReplaceable(file: string | undefined, force = false): void {
  if (file === undefined || force || !existsSync(file)) return;
  throw new CliError(`${file} exists; choose another name, or replace it with --force`);
}
