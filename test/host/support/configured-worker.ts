// A user's Worker, whose options each test puts in front of the bundle.
import { townsfolk } from "../../../workers/townsfolk.ts";

const town = townsfolk(OPTIONS);
export const { SceneObject, DirectoryObject } = town;

/** Local workerd ignores location hints, so they are noted on the way, and served at /hints. */
const hints = [];

export default {
  async fetch(request, env, ctx) {
    const SCENES = {
      getByName: (id, options) => hints.push([id, options?.locationHint]) && env.SCENES.getByName(id, options),
    };
    const { pathname } = new URL(request.url);
    if (pathname === "/hints") return Response.json(hints.splice(0));
    if (pathname !== "/rpc") return town.app.fetch(request, { ...env, SCENES }, ctx);
    const { scene, method, args } = await request.json();
    return Response.json(
      await town
        .scene({ SCENES }, scene)
        [method](...args)
        .catch(({ status }) => status),
    );
  },
};
