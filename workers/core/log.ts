type Level = "info" | "warn" | "error";
type Fields = Record<string, unknown>;

/** One line of the log. Workers Logs indexes each field, so lines can be filtered by level, scene or message. */
export interface LogEntry extends Fields {
  level: Level;
  message: string;
}

/**
 * Writes structured lines. A message is a fixed sentence, and whatever varies goes in a field, so that users' text
 * cannot forge a line. `warn` is for what mends itself or is retried, and `error` for what needs a person.
 */
export class Logger {
  readonly #write: (entry: LogEntry) => void;

  constructor(write: (entry: LogEntry) => void) {
    this.#write = write;
  }

  /** A logger that adds `fields` to every line. */
  with(fields: Fields): Logger {
    return new Logger((entry) => this.#write({ ...entry, ...fields }));
  }

  info(message: string, fields?: Fields): void {
    this.#write({ level: "info", message, ...fields });
  }

  warn(message: string, fields?: Fields): void {
    this.#write({ level: "warn", message, ...fields });
  }

  error(message: string, fields?: Fields): void {
    this.#write({ level: "error", message, ...fields });
  }
}

export const consoleLog = new Logger((entry) => console[entry.level](entry));

/** The fields that describe something thrown. An `Error` would otherwise be logged as `{}`. */
export const causeOf = (error: unknown) => ({
  cause: textOf(error),
  ...(error instanceof Error && { stack: error.stack }),
});

/** The user's code may throw anything, such as the plain object with which an API has refused it. */
function textOf(thrown: unknown): string {
  try {
    return typeof thrown === "object" && !(thrown instanceof Error) ? JSON.stringify(thrown) : String(thrown);
  } catch {
    return "a value that cannot be written as text";
  }
}
