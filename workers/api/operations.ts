import { Health, ListQuery, OwnAgentPage, ScenePage } from "../../schemas/http.ts";
import { LiveQuery, TicketResult } from "../../schemas/live.ts";
import { TokenRequest, TokenResult } from "../../schemas/tokens.ts";
import { WebhookSecret, WebhookSecretQuery } from "../../schemas/webhook.ts";
import { O, OWN_ROUTES } from "./own-routes.ts";
import type { Operation } from "./route.ts";
import { SCENE_ROUTES } from "./routes.ts";

const live = {
  name: "live",
  method: "GET",
  path: "/v1/scenes/:scene/live",
  summary: "Open a WebSocket; docs/protocol.md has its messages",
  query: LiveQuery,
  status: 101,
  scope: "watch",
} satisfies Operation;

const createTicket = {
  name: "createTicket",
  method: "POST",
  path: "/v1/scenes/:scene/tickets",
  summary: "Get a ticket that opens one WebSocket",
  answer: TicketResult,
  scope: "watch",
} satisfies Operation;

/** The operations that the Worker answers itself. */
export const WORKER_OPERATIONS = {
  listScenes: {
    name: "listScenes",
    method: "GET",
    path: "/v1/scenes",
    summary: "Page through the scenes",
    query: ListQuery,
    answer: ScenePage,
  },
  listOwnAgents: {
    name: "listOwnAgents",
    method: "GET",
    path: "/v1/agents",
    summary: "Page through the agents that have an object of their own",
    query: ListQuery,
    answer: OwnAgentPage,
  },
  live,
  liveOwn: { ...live, name: "liveOwn", path: `${O}/live` },
  createTicket,
  createTicketOwn: { ...createTicket, name: "createTicketOwn", path: `${O}/tickets` },
  createToken: {
    name: "createToken",
    method: "POST",
    path: "/v1/tokens",
    summary: "Make a token for a browser",
    body: TokenRequest,
    answer: TokenResult,
  },
  getWebhookSecret: {
    name: "getWebhookSecret",
    method: "GET",
    path: "/v1/webhook-secret",
    summary: "Read the secret that signs webhooks",
    query: WebhookSecretQuery,
    answer: WebhookSecret,
  },
  health: {
    name: "health",
    method: "GET",
    path: "/health",
    summary: "Check that the server is up",
    answer: Health,
    isOpen: true,
  },
} satisfies Record<string, Operation>;

export const OPERATIONS: Operation[] = [...SCENE_ROUTES, ...OWN_ROUTES, ...Object.values(WORKER_OPERATIONS)];
