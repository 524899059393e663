import { townsfolk } from "townsfolk/worker";
import { extensions } from "./extensions.ts";

const town = townsfolk(extensions);

// A page never gets the key. Give each player a token from a route behind your login, and bound what it may hold:
//
//   await town.createToken(env, {
//     scene: "town", player: user.id, scopes: ["watch", "move", "pause", "offer"], kinds: ["Greet"],
//     maxPauses: 1, maxInterrupts: 3,
//   });

export const { SceneObject, DirectoryObject } = town;
export default town.app;
