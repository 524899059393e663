import type { Offer } from "../schemas/interrupts.ts";
import { ownerOf } from "../schemas/own.ts";
import type { AgentRoutes, AgentView, OfferResult, Point, SceneRoutes, TownsfolkClient } from "../src/client/index.ts";
import { TownsfolkError } from "../src/client/index.ts";
import { distance } from "../src/core/geometry.ts";

/** One interface to a scene and to an agent of its own, which is shown as a scene with the id `@AGENT`. */
export interface SceneApi {
  scene: SceneRoutes;
  agent(id: string): AgentRoutes;
  agents(limit: number): Promise<AgentView[]>;
  offerNear(offer: Offer, near: { at: Point; map?: string; radius: number }): Promise<OfferResult[]>;
  delete(): Promise<void>;
}

export function apiFor(server: TownsfolkClient, id: string): SceneApi {
  const owner = ownerOf(id);
  if (owner === undefined) {
    const scene = server.scene(id);
    return {
      scene,
      agent: (agent) => scene.agent(agent),
      agents: async (limit) => (await scene.agents({ limit })).agents,
      offerNear: (offer, near) => scene.offer({ ...offer, near }),
      delete: () => scene.delete(),
    };
  }
  const own = server.agent(owner);
  const agents = async () => [await own.get().catch(unlessMissing)].filter((agent) => agent !== undefined);
  return {
    scene: own.scene,
    agent: () => own,
    agents,
    async offerNear(offer, { at, map, radius }) {
      const isNear = (await agents()).some((agent) => agent.map === map && distance(agent.at, at) <= radius);
      return isNear ? [await own.offer(offer)] : [];
    },
    delete: () => own.delete(),
  };
}

export function unlessMissing(error: unknown): undefined {
  if (error instanceof TownsfolkError && error.status === 404) return undefined;
  throw error;
}
