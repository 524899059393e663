import { Name } from "../../schemas/common.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { validate } from "../../src/document/validate.ts";

// An agent of its own is a scene of one, whose id is the agent's behind this mark.
const OWN = "@";

export const ownSceneOf = (agent: string) => OWN + agent;

/** Undefined for an ordinary scene. */
export const ownerOf = (scene: string) => (scene.startsWith(OWN) ? scene.slice(OWN.length) : undefined);

export function checkSceneId(id: unknown, path: string): string {
  const scene = validate(Name, id, path);
  if (ownerOf(scene) === undefined) return scene;
  throw Refusal.invalid([
    { path, message: `a scene's id may not start with "${OWN}", which marks an agent of its own` },
  ]);
}

/** The scene that a route's parameters name. */
export const sceneIn = ({ scene, agent }: { scene?: string; agent?: string }) =>
  scene === undefined ? ownSceneOf(validate(Name, agent, "agent")) : checkSceneId(scene, "scene");
