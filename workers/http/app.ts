import { type Context, Hono } from "hono";
import { ListQuery } from "../../schemas/http.ts";
import { WebhookSecretQuery } from "../../schemas/webhook.ts";
import { authenticate, bearerIn } from "../access/authenticate.ts";
import { keysOf } from "../access/keys.ts";
import { checkScene, checkScope } from "../access/scopes.ts";
import { mint } from "../access/tokens.ts";
import { openApiDocument } from "../api/openapi.ts";
import { OPERATIONS, WORKER_OPERATIONS } from "../api/operations.ts";
import { OWN_ROUTES } from "../api/own-routes.ts";
import type { Operation } from "../api/route.ts";
import { SCENE_ROUTES } from "../api/routes.ts";
import { failureOf } from "../core/failure.ts";
import { consoleLog } from "../core/log.ts";
import { sceneIn } from "../core/scene-id.ts";
import { inspector } from "../inspector/serve.ts";
import type { List } from "../objects/directory.ts";
import { webhookSecret } from "../objects/poster.ts";
import { type Locate, located } from "../objects/stubs.ts";
import { readBody } from "./body.ts";
import { listPage } from "./list-page.ts";
import { issueTicket, openSocket } from "./open-socket.ts";
import { crossOrigin, crossOriginIfAsked } from "./origins.ts";
import { problemResponse } from "./problem.ts";
import { readQuery } from "./query.ts";
import { type AppEnv, serveRoute } from "./serve-route.ts";

const NO_STORE = { "Cache-Control": "no-store" };

export function createApp(locate?: Locate): Hono<AppEnv> {
  const app = new Hono<AppEnv>({ strict: false });
  const { health, live, liveOwn, listScenes, listOwnAgents, createToken, getWebhookSecret } = WORKER_OPERATIONS;
  const sockets: Operation[] = [live, liveOwn];
  const tickets: Operation[] = [WORKER_OPERATIONS.createTicket, WORKER_OPERATIONS.createTicketOwn];

  /** Every authenticated route is added through here, so none can skip the check of a token's scene and scope. */
  function guard(operation: Operation, serve: (c: Context<AppEnv>) => Response | Promise<Response>): void {
    // A token with any scope may open a socket, where each message is checked.
    const needsScope = ![...sockets, ...tickets].includes(operation);
    app.on(operation.method, operation.path, (c) => {
      const { pass } = c.var;
      if (pass && needsScope) checkScope(pass.grant, operation.scope);
      if (pass) checkScene(pass.grant, sceneIn(c.req.param()));
      return serve(c);
    });
  }

  app.use("/v1/*", (c, next) => {
    c.set("scenes", located(c.env.SCENES, locate));
    return next();
  });
  // Sockets come before the CORS middleware, which must not touch a 101 response.
  for (const { path } of sockets) {
    app.get(path, (c, next) => (c.req.header("Upgrade")?.toLowerCase() === "websocket" ? openSocket(c) : next()));
  }
  app.use("/v1/*", crossOriginIfAsked);
  for (const path of [health.path, "/openapi.json"]) app.use(path, crossOrigin);

  let openApi: object | undefined;
  app.get(health.path, (c) => c.json({ ok: true }));
  app.get("/openapi.json", (c) => {
    openApi ??= openApiDocument(OPERATIONS);
    return c.json(openApi);
  });
  app.route("/", inspector);
  app.get("/", (c) => c.redirect(`${c.req.path.replace(/\/$/, "")}/inspector`));

  app.use("/v1/*", async (c, next) => {
    c.set("pass", await authenticate(bearerIn(c.req.header("Authorization")), c.env));
    await next();
  });
  for (const route of [...SCENE_ROUTES, ...OWN_ROUTES]) guard(route, (c) => serveRoute(c, route));
  for (const socket of sockets) guard(socket, notASocket);
  for (const ticket of tickets) guard(ticket, async (c) => c.json(await issueTicket(c), 200, NO_STORE));
  guard(listScenes, (c) => serveList(c, "scenes"));
  guard(listOwnAgents, (c) => serveList(c, "agents"));
  guard(getWebhookSecret, async (c) => {
    const { url } = readQuery(WebhookSecretQuery, c.req.query());
    return c.json({ secret: await webhookSecret(keysOf(c.env)[0], url) }, 200, NO_STORE);
  });
  guard(createToken, async (c) => {
    const { body } = await readBody(c.req.raw, createToken);
    return c.json(await mint(c.env, body), 200, NO_STORE);
  });

  for (const path of new Set(OPERATIONS.map(({ path }) => path))) {
    const Allow = OPERATIONS.flatMap((operation) => (operation.path === path ? operation.method : [])).join(", ");
    app.all(path, (c) =>
      problemResponse({ status: 405, detail: `this address takes ${Allow}, not ${c.req.method}` }, { Allow }),
    );
  }
  // An app that mounts this one keeps its own `notFound`, so unknown API paths are also caught by a route.
  app.all("/v1/*", noSuchRoute);
  app.notFound(noSuchRoute);
  app.onError((error) => problemResponse(failureOf(error, consoleLog)));
  return app;
}

async function serveList(c: Context<AppEnv>, list: List): Promise<Response> {
  const { ids, next } = await listPage(c.env, list, readQuery(ListQuery, c.req.query()));
  return c.json({ [list]: ids.map((id) => ({ id })), next }, 200, NO_STORE);
}

const notASocket = () => problemResponse({ status: 426, detail: "open this as a WebSocket" }, { Upgrade: "websocket" });

const noSuchRoute = () => problemResponse({ status: 404, detail: "no such route; /openapi.json lists them all" });
