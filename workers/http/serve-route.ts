import type { Context, HonoRequest } from "hono";
import { WorldQuery } from "../../schemas/http.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { locator } from "../../src/document/locate.ts";
import { type Call, type Route, statusOf } from "../api/route.ts";
import { sourceTypeFor } from "../api/routes.ts";
import { idempotencyKeyFor } from "../core/idempotency.ts";
import type { Ask, Failure, VerifiedToken } from "../core/protocol.ts";
import { sceneIn } from "../core/scene-id.ts";
import type { Env } from "../objects/env.ts";
import type { StreamedAnswer } from "../objects/streams.ts";
import { askScene, type Scenes } from "../objects/stubs.ts";
import { largeSaveIn, readBody } from "./body.ts";
import { problemResponse } from "./problem.ts";
import { readQuery } from "./query.ts";

export interface AppEnv {
  Bindings: Env;
  /** `pass` is undefined when the caller has the server's key. `scenes` is the binding, with location hints. */
  Variables: { pass: VerifiedToken | undefined; scenes: Scenes };
}

/** Adding line numbers to errors parses the body again, so it is skipped for a body longer than this. */
const LOCATED_LENGTH = 2 * 1024 * 1024;

const DryRun = WorldQuery.pick({ dryRun: true });

/** Parses a request as its route describes, calls the scene's object, and builds the response. */
export async function serveRoute(c: Context<AppEnv>, route: Route): Promise<Response> {
  checkIntent(c.req, route);
  const params = c.req.param() as Call["params"];
  const scene = sceneIn(params);
  const header = (name: string) => c.req.header(name);
  const query = route.query ? readQuery(route.query, c.req.query()) : {};
  const { pass } = c.var;
  const save = route.document === "save" ? largeSaveIn(c.req.raw) : undefined;
  const { body, text } = save ? { body: undefined, text: "" } : await readBody(c.req.raw, route, pass);

  const ask = route.ask({ params, query, body, text, header });
  const once = idempotencyKeyFor(ask, pass, header("Idempotency-Key"));
  const answer = await askScene(c.var.scenes, { scene, ask, once, pass }, save);
  if (answer.ok) return successResponse(route, answer, contentTypeOf(ask, header("Accept")));
  return problemResponse(route.document && answer.status === 422 && !save ? withLines(answer, text) : answer);
}

/** Refuses a request that would do other than its sender can have meant. */
function checkIntent(req: HonoRequest, { method, query }: Route): void {
  // Clients shorten `S/entities/..` to `S/`, which would name the scene itself.
  if (method === "DELETE" && new URL(req.url).pathname.endsWith("/")) {
    throw new Refusal("notFound", 'this address ends in "/", as if its last id were empty, "." or ".."');
  }
  // Most routes ignore unknown parameters, and so would ignore `at` and `dryRun`.
  if (method === "GET" && !query && req.query("at")) {
    throw Refusal.invalid([{ path: "at", message: "this route reads only the present" }]);
  }
  const dryRun = method === "GET" || query?.shape.dryRun ? undefined : req.query("dryRun");
  if (dryRun !== undefined && readQuery(DryRun, { dryRun }).dryRun) {
    throw Refusal.invalid([{ path: "dryRun", message: "only the PUT of a world has a dry run" }]);
  }
}

const contentTypeOf = (ask: Ask, accept?: string) =>
  ((ask.type === "getWorld" || (ask.type === "readPast" && ask.read.of === "world")) && sourceTypeFor(accept)) ||
  "application/json";

function successResponse(
  route: Route,
  { body, created, etag }: Exclude<StreamedAnswer, Failure>,
  contentType: string,
): Response {
  const headers = new Headers({ "Cache-Control": "no-store" });
  if (route.answer) headers.set("Content-Type", contentType);
  if (etag) headers.set("ETag", `"${etag}"`);
  return new Response(route.answer ? body : null, { status: created ? 201 : statusOf(route), headers });
}

function withLines(failure: Failure, text: string): Failure {
  if (text.length > LOCATED_LENGTH) return failure;
  const locate = locator(text);
  return { ...failure, errors: failure.errors?.map((error) => ({ line: locate(error.path)?.line, ...error })) };
}
