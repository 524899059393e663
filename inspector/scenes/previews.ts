import type { Json } from "../../src/client/index.ts";
import { drawnAgentsIn, drawnEntitiesIn, floorIn } from "../editor/map-edits.ts";
import { behaviourColours } from "../map/palette.ts";
import type { Preview } from "../map/thumbnail.tsx";
import type { SceneApi } from "../scene-api.ts";

const MAX_AGENTS = 300;

/** A world as it starts. */
export function previewOfWorld(world: Json): Preview {
  const entities = drawnEntitiesIn(world, () => undefined);
  return { floor: floorIn(world) ?? null, agents: drawnAgentsIn(world, entities), entities };
}

/** A scene as it is now. */
export async function previewOfScene(api: SceneApi): Promise<Preview> {
  const { scene } = api;
  const [floor, entities, views] = await Promise.all([scene.map(), scene.entities(), api.agents(MAX_AGENTS)]);
  const colourOf = behaviourColours([...new Set(views.map(({ archetype }) => archetype))]);
  const agents = views.map(({ id, at, facing, archetype }) => ({ id, at, facing, colour: colourOf(archetype) }));
  return { floor, agents, entities };
}
