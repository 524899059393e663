import { townsfolk } from "townsfolk/worker";
import { extensions } from "./extensions.ts";
import farm from "./farm.ts";

const town = townsfolk<Env>({
  ...extensions,
  // A scene such as "farm-ana" is made on its first use, and takes each deploy's world.
  templates: { "farm-*": farm },
  // Handlers get the Worker's bindings as `env`, for a language model or a database.
  orders: {
    greet: async (order) => ({ blackboard: { line: `Morning, ${order.with.name ?? "stranger"}.` } }),
  },
  events: {
    error: (event, { scene }) => console.error({ scene: scene.id, ...event }),
  },
});

// A page never gets the key. Give each player a token from a route behind your login, and bound what it may hold:
//
//   await town.createToken(env, {
//     scene: "town", player: user.id, scopes: ["watch", "move", "pause", "offer"], kinds: ["Greet"],
//     maxPauses: 1, maxInterrupts: 3,
//   });

export const { SceneObject, DirectoryObject } = town;
export default town.app;
