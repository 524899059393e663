import { TownsfolkError } from "../client/error.ts";
import { Refusal } from "../core/refusal.ts";
import type { Finding } from "./findings.ts";

export const EXIT = { refused: 1, usage: 2, declined: 3, server: 4 } as const;

/** Ends a command with a message that says what to do. */
export class CliError extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.refused,
    readonly findings: Finding[] = [],
  ) {
    super(message);
  }
}

/** A 404 from our Worker for a path that it does not have, or from some other server. */
const NOT_THE_API = /^no such route|^\S+ answered 404/;

/** Turns an expected error into advice and an exit code. Any other error is a bug, and is rethrown with its stack. */
export function toCliError(error: unknown): CliError {
  if (error instanceof CliError) return error;
  if (error instanceof Refusal) return new CliError(error.message);
  if (!(error instanceof TownsfolkError)) throw error;
  const { status, message } = error;
  if (status === 0) {
    const what = message.replace(/; is .*\?$/, "");
    return new CliError(
      `${what}; start the server with \`townsfolk dev\`, or give its address with --url`,
      EXIT.server,
    );
  }
  if (status === 401 || status === 403) return new CliError(`${message} (check TOWNSFOLK_KEY)`, EXIT.server);
  if (status === 404 && NOT_THE_API.test(message)) {
    return new CliError("the Townsfolk API is not at that address; check --url or TOWNSFOLK_URL", EXIT.server);
  }
  if (status === 404)
    return new CliError(message.replace(/PUT a world.*/, "name it with --scene, or `townsfolk push` it"));
  return new CliError(message, status >= 500 || status === 429 ? EXIT.server : EXIT.refused);
}
