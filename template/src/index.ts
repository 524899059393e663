import { townsfolk } from "townsfolk/worker";
import { extensions } from "./extensions.ts";

const town = townsfolk(extensions);

export const { SceneObject, DirectoryObject } = town;
export default town.app;
