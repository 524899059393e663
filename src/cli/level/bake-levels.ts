import type { BakedMesh } from "../../../schemas/map.ts";
import { bakeMesh } from "../../bake/bake-mesh.ts";
import { refusalFor, type UnbakedMap, unbakedMaps, withBaked } from "../../bake/bake-world.ts";
import type { GeometryWithObjects } from "../../bake/level.ts";
import { Progress } from "../progress.ts";
import type { OnFile } from "../project/modules.ts";
import { BakeCache } from "./bake-cache.ts";

/** Bakes each level that a world names or holds. Without any, it gives `world` itself. */
export async function withBakedLevels(world: unknown, worldFile: string, onFile?: OnFile): Promise<unknown> {
  let baked = world;
  for (const map of unbakedMaps(world)) {
    try {
      baked = withBaked(baked as object, map, await bakeLevel(map, worldFile, onFile));
    } catch (error) {
      throw refusalFor(error, map);
    }
  }
  return baked;
}

async function bakeLevel(map: UnbakedMap, worldFile: string, onFile: OnFile | undefined): Promise<BakedMesh> {
  if (typeof map.mesh !== "string") return bakeWithProgress(map.mesh, map);
  // The decoders take a while to load, which a world with no level is spared.
  const { readGltf } = await import("./read-gltf.ts");
  const { objects = [], ...level } = await readGltf(map.mesh, onFile);
  const cache = new BakeCache(worldFile, map.name, level, map.settings);
  const cached = cache.read();
  const baked = cached ?? bakeWithProgress(level, map);
  if (!cached) cache.write(baked);
  return { ...baked, objects };
}

function bakeWithProgress(level: GeometryWithObjects, { mesh, settings }: UnbakedMap): BakedMesh {
  const progress = new Progress(1, `Baking ${typeof mesh === "string" ? mesh : "the level"} `);
  try {
    return bakeMesh(level, settings, (done) => progress.show(done));
  } finally {
    progress.clear();
  }
}
