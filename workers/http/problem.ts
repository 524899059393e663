import { problemOf } from "../core/failure.ts";
import type { Failure } from "../core/protocol.ts";

export function problemResponse(failure: Omit<Failure, "ok">, more?: Record<string, string>): Response {
  const { status } = failure;
  const headers = new Headers({ "Content-Type": "application/problem+json", "Cache-Control": "no-store", ...more });
  if (status === 401) headers.set("WWW-Authenticate", "Bearer");
  if (status === 429 || status === 503) headers.set("Retry-After", "1");
  return new Response(JSON.stringify(problemOf(failure)), { status, headers });
}
