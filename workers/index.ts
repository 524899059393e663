import { extensions } from "../examples/index.ts";
import market from "../examples/market-street/world.yaml";
import { townsfolk } from "./townsfolk.ts";

const town = townsfolk({ ...extensions, worlds: { market } });

export const { SceneObject, DirectoryObject } = town;
export default town.app;
