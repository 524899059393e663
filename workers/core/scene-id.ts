import { Name } from "../../schemas/common.ts";
import { OWN_MARK, ownerOf, ownSceneOf } from "../../schemas/own.ts";
import { addressProblem } from "../../src/core/ids.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { validate } from "../../src/document/validate.ts";

export function checkSceneId(id: unknown, path: string): string {
  const scene = validate(Name, id, path);
  const message =
    ownerOf(scene) === undefined
      ? addressProblem(scene)
      : `a scene's id may not start with "${OWN_MARK}", which marks an agent of its own`;
  if (message) throw Refusal.invalid([{ path, message }]);
  return scene;
}

/** The id of the scene that a route's path parameters name. */
export const sceneIn = ({ scene, agent }: { scene?: string; agent?: string }) =>
  scene === undefined ? ownSceneOf(validate(Name, agent, "agent")) : checkSceneId(scene, "scene");
