import { DeleteQuery, OwnAgent, OwnAgentQuery } from "../../schemas/http.ts";
import { AgentView } from "../../schemas/views.ts";
import { validate } from "../../src/document/validate.ts";
import type { PutOwnAgent } from "../core/protocol.ts";
import { checkSceneId } from "../core/scene-id.ts";
import { sentWorld } from "../core/sent-world.ts";
import type { Call, Route } from "./route.ts";
import { A, S, SCENE_ROUTES } from "./routes.ts";

export const O = "/v1/agents/:agent";

/**
 * Scene routes that make no sense here: they act on several agents, or create or delete the agent and its scene apart.
 */
const LEFT_OUT = ["listAgents", "offerToGroup", "signalAll", "batch", "putAgent", "removeAgent", "deleteScene"];

/** The agent itself is at `O`, so these routes of its scene move to paths below `O`. */
const MOVED: Record<string, string> = { getScene: `${O}/scene`, patchScene: `${O}/scene`, putWorld: `${O}/world` };

function forOwnAgent(route: Route): Route {
  const name = `${route.name}Own`;
  if (route.path.startsWith(A)) return { ...route, name, path: route.path.replace(A, O) };
  return {
    ...route,
    name,
    path: MOVED[route.name] ?? route.path.replace(S, O),
    creates: route.creates && route.name !== "putWorld",
    ask: ({ params: { agent: _, ...params }, ...call }) => route.ask({ ...call, params: params as Call["params"] }),
  };
}

function askToPut({ body, query, header }: Call<{ force?: boolean }>): PutOwnAgent {
  const { world, agent, home } = validate(OwnAgent, body);
  return {
    type: "putOwnAgent",
    world: { ...sentWorld(world) },
    agent: agent as PutOwnAgent["agent"],
    home: home ? checkSceneId(home, "home") : null,
    ifMatch: header("If-Match"),
    ...query,
  };
}

/** An agent of its own lives in a scene with no other agents, and has most of a scene's routes. */
export const OWN_ROUTES: Route[] = [
  {
    name: "putAgentOwn",
    method: "PUT",
    path: O,
    summary: "Create an agent of its own, or update its world and home",
    query: OwnAgentQuery,
    body: OwnAgent,
    document: "ownAgent",
    answer: AgentView,
    creates: true,
    ask: askToPut,
  },
  {
    name: "removeAgentOwn",
    method: "DELETE",
    path: O,
    summary: "Delete an agent of its own, with its object",
    query: DeleteQuery,
    ask: ({ query }) => ({ type: "delete", ...query }),
  },
  ...SCENE_ROUTES.filter(({ name }) => !LEFT_OUT.includes(name)).map(forOwnAgent),
];
