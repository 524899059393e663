import type { Problem, Warning } from "../../schemas/views.ts";
import { TownsfolkError } from "../client/error.ts";
import { Refusal } from "../core/refusal.ts";
import type { Origin } from "../document/include.ts";
import { locator } from "../document/locate.ts";
import { textOf } from "../document/text.ts";
import { CliError, EXIT } from "./exit.ts";
import type { HealthProblem } from "./health/symptoms.ts";
import { counted } from "./terminal.ts";

/** An error or a warning, at its place in a file. A finding in a TypeScript world has no line. */
export interface Finding extends Partial<Omit<HealthProblem, "code">> {
  severity: "error" | "warning";
  code?: Warning["code"] | HealthProblem["code"];
  file: string;
  line?: number;
  column?: number;
  path: string;
  message: string;
  excerpt?: string;
}

export interface SourceFile {
  file: string;
  bytes?: Uint8Array;
  /** The text of each file that it includes. */
  included?: ReadonlyMap<string, string>;
  originOf?(path: string): Origin;
}

const EXCERPT_WIDTH = 110;

type Found = (Problem | Warning | HealthProblem) & { file?: string };

/** In the order of the files, and of the lines in each. */
export function findingsIn({ file, bytes, included, originOf }: SourceFile, problems: readonly Found[]): Finding[] {
  const placed = problems.map((problem) => ({ ...problem, ...originOf?.(problem.path) }));
  return [[file, bytes] as const, ...(included ?? [])].flatMap(([each, contents]) =>
    findingsInFile(
      each,
      contents,
      placed.filter((problem) => (problem.file ?? file) === each),
    ),
  );
}

function findingsInFile(file: string, contents: Uint8Array | string | undefined, problems: Found[]): Finding[] {
  if (problems.length === 0) return [];
  const locate = contents === undefined ? undefined : locator(contents);
  const lines = linesOf(contents);
  const findings = problems.map((problem): Finding => {
    const { line, column } = locate?.(problem.path) ?? (problem as { line?: number; column?: number });
    const text = line === undefined ? undefined : lines[line - 1];
    const excerpt = text === undefined ? undefined : excerptOf(text, line as number, column ?? 1);
    return { severity: "code" in problem ? "warning" : "error", ...problem, file, line, column, excerpt };
  });
  return findings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

/** Runs `use`, which may refuse the file locally or on a server, and gives each error its line and column. */
export async function withLocatedErrors<T>(source: SourceFile, use: () => T | Promise<T>): Promise<T> {
  try {
    return await use();
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof TownsfolkError) || error.errors.length === 0) throw error;
    // A syntax error has no path to locate, and has its column only in its message.
    const column = Number(/(?:^|: )line \d+, column (\d+)/.exec(error.message)?.[1]) || undefined;
    const findings = findingsIn(
      source,
      error.errors.map((problem) => ({ ...problem, column })),
    );
    throw new CliError(`${source.file}: ${counted(findings.length, "error")}`, EXIT.refused, findings);
  }
}

/** Uses the `file:line:column` form, which editors and terminals make into links. */
export const describeFindings = (findings: readonly Finding[]): string =>
  findings
    .map(({ severity, code, file, line, column, path, message, excerpt }) => {
      const place = [file, line, column].filter(Boolean).join(":");
      const heading = `${place}: ${severity}${code ? ` ${code}` : ""}: ${path ? `${path}: ` : ""}${message}`;
      return `${heading}\n${excerpt ? `${excerpt}\n` : ""}\n`;
    })
    .join("");

function linesOf(contents: Uint8Array | string | undefined): string[] {
  try {
    return contents ? textOf(contents).split("\n") : [];
  } catch {
    return [];
  }
}

function excerptOf(text: string, line: number, column: number): string {
  const start = column > EXCERPT_WIDTH - 20 ? column - EXCERPT_WIDTH / 2 : 0;
  const end = start + EXCERPT_WIDTH;
  const lead = start > 0 ? "…" : "";
  const shown = lead + text.slice(start, end) + (text.length > end ? "…" : "");
  const gutter = " ".repeat(String(line).length);
  return `  ${line} | ${shown}\n  ${gutter} | ${" ".repeat(lead.length + column - 1 - start)}^`;
}
