import type { Point } from "../../schemas/common.ts";
import type { ProblemDetails } from "../../schemas/http.ts";
import { TownsfolkError } from "../../src/client/error.ts";
import { Refusal, type RefusalKind } from "../../src/core/refusal.ts";
import { causeOf, consoleLog, type Logger } from "./log.ts";
import type { Failure, LeaseAsk, SceneRequest } from "./protocol.ts";

const STATUS: Record<RefusalKind, number> = {
  unreadable: 400,
  notFound: 404,
  conflict: 409,
  tooLarge: 413,
  invalid: 422,
  busy: 429,
};

const TITLES: Record<number, string> = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  409: "Conflict",
  412: "Precondition Failed",
  413: "Content Too Large",
  422: "Unprocessable Content",
  426: "Upgrade Required",
  429: "Too Many Requests",
  500: "Internal Server Error",
  503: "Service Unavailable",
};

/** A refusal with a status that the engine's `Refusal` has no kind for, such as 401 or 503. */
export class HostRefusal extends Error {
  override readonly name = "HostRefusal";

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A move past the token's speed. `stillAt` is where the player remains. */
export class MoveTooFast extends HostRefusal {
  constructor(
    message: string,
    readonly stillAt: Point,
  ) {
    super(403, message);
  }
}

/** An offer that cannot be answered until the agent's home scene has been asked for a place under its cap. */
export class NeedsLease extends HostRefusal {
  constructor(readonly request: SceneRequest<LeaseAsk>) {
    super(503, "too many offers are competing for this agent's lease; try again in a moment");
  }
}

/** A refusal that came when the work was half done. The scene must be reloaded from storage to undo that work. */
export class RollbackNeeded extends Error {
  override readonly name = "RollbackNeeded";

  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

export const isRefusal = (error: unknown): error is Refusal | HostRefusal =>
  error instanceof Refusal || error instanceof HostRefusal;

/** An error that is not a refusal is a bug: its details go to the log, not to the client. */
export function failureOf(error: unknown, log: Logger): Failure {
  if (error instanceof RollbackNeeded) return failureOf(error.refusal, log);
  if (error instanceof MoveTooFast) return { ok: false, status: 403, detail: error.message, stillAt: error.stillAt };
  if (error instanceof NeedsLease)
    return { ok: false, status: 503, detail: error.message, leaseRequest: error.request };
  if (error instanceof HostRefusal) return { ok: false, status: error.status, detail: error.message };
  if (error instanceof Refusal) {
    return { ok: false, status: STATUS[error.kind], detail: error.message, errors: error.errors };
  }
  log.error("unexpected error", causeOf(error));
  return { ok: false, status: 500, detail: "something went wrong on the server; its log has the cause" };
}

/** Turns refusals into `TownsfolkError`, the only error class that a user's own code is told to expect. */
export const forUser = <T>(work: () => Promise<T>): Promise<T> =>
  work().catch((error) => {
    throw isRefusal(error) ? new TownsfolkError(failureOf(error, consoleLog)) : error;
  });

export const problemOf = ({ status, detail, errors }: Omit<Failure, "ok">): ProblemDetails => ({
  type: "about:blank",
  title: TITLES[status] ?? "Error",
  status,
  detail,
  ...(errors?.length ? { errors } : {}),
});
