import { styleText } from "node:util";

/** Names come from worlds and from players, and a control character in a name could take over the terminal. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n]/gu, (character) => (character === "\t" ? " " : "\uFFFD"));

const LABELS = /^(\S.*?: )(error|warning)(?=[: ])/gm;

function write(stream: NodeJS.WriteStream, text: string): void {
  const plain = printable(text);
  const paint = (_: string, place: string, label: string) =>
    place + styleText(label === "error" ? "red" : "yellow", label, { validateStream: false });
  stream.write(`${stream.isTTY && stream.hasColors() ? plain.replace(LABELS, paint) : plain}\n`);
}

export const print = (text: string): void => write(process.stdout, text);

export const printError = (text: string): void => write(process.stderr, text);

/** Prints on one line, so that a stream of values is JSON Lines. */
export const printJson = (value: unknown): void => void process.stdout.write(`${JSON.stringify(value)}\n`);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Lines up columns. A column of numbers is aligned to the right. */
export function table(rows: string[][], indent = "  "): string {
  const columns = (rows[0] ?? []).map((_, i) => {
    const cells = rows.map((row) => row[i] ?? "");
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0);
    return { width, isNumeric: cells.every((cell) => /^(<?[\d,]+%?)?$/.test(cell)) };
  });
  const lineOf = (row: string[]) =>
    columns.map(({ width, isNumeric }, i) => (row[i] ?? "")[isNumeric ? "padStart" : "padEnd"](width)).join("  ");
  return rows.map((row) => (indent + lineOf(row)).trimEnd()).join("\n");
}
