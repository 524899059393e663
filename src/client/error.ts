import type { Problem } from "../../schemas/views.ts";

/** Anything that went wrong between a call and its answer. */
export class TownsfolkError extends Error {
  override readonly name = "TownsfolkError";
  /** The HTTP status, over the socket too. 0 when there was no answer, so the call may or may not have taken effect. */
  readonly status: number;
  /** For a 422 or a 409: each thing that is wrong, with its place. */
  readonly errors: Problem[];
  /** Seconds that the server asked us to wait. */
  readonly retryAfter: number | undefined;

  constructor(problem: { status: number; detail: string; errors?: Problem[]; retryAfter?: number }, cause?: unknown) {
    super(problem.detail, cause === undefined ? undefined : { cause });
    this.status = problem.status;
    this.errors = problem.errors ?? [];
    this.retryAfter = problem.retryAfter;
  }

  /** Whether the same call may succeed later. */
  get isTransient(): boolean {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export const unanswered = (detail: string, cause?: unknown) => new TownsfolkError({ status: 0, detail }, cause);

/** A proxy may answer in the server's place, so the body may not be a problem document (RFC 9457). */
export function errorFromResponse(response: Response, text: string): TownsfolkError {
  const { status } = response;
  const retryAfter = Number(response.headers.get("Retry-After") ?? Number.NaN);
  const { detail, errors } = parseProblem(text);
  return new TownsfolkError({
    status,
    detail: typeof detail === "string" ? detail : `${response.url} answered ${status} ${response.statusText}`.trim(),
    errors: Array.isArray(errors) ? errors : [],
    retryAfter: retryAfter >= 0 ? retryAfter : undefined,
  });
}

function parseProblem(text: string): { detail?: unknown; errors?: unknown } {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}
