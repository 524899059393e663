import type { Json } from "../../src/client/index.ts";
import { floorIn } from "../editor/draft-maps.ts";
import { drawnAgentsIn, drawnEntitiesIn } from "../editor/map-edits.ts";
import { behaviourColours } from "../map/palette.ts";
import { entitiesOn } from "../map/portals.ts";
import type { Preview } from "../map/thumbnail.tsx";
import type { SceneApi } from "../scene-api.ts";
import { namesIn } from "../world-facts.ts";

const MAX_AGENTS = 300;

const ofFirstMap = ({ floor, agents, entities }: Preview): Preview => ({
  floor,
  agents: agents.filter(({ map }) => map === floor?.name),
  entities: entitiesOn(floor?.name, entities),
});

/** A world as it starts. */
export function previewOfWorld(world: Json): Preview {
  const entities = drawnEntitiesIn(world, () => undefined);
  return ofFirstMap({
    floor: floorIn(world, namesIn(world, "maps")[0]) ?? null,
    agents: drawnAgentsIn(world, entities),
    entities,
  });
}

/** A scene as it is now. */
export async function previewOfScene(api: SceneApi): Promise<Preview> {
  const { scene } = api;
  const [floor, entities, views] = await Promise.all([scene.map(), scene.entities(), api.agents(MAX_AGENTS)]);
  const colourOf = behaviourColours([...new Set(views.map(({ archetype }) => archetype))]);
  const agents = views.map(({ id, at, map, facing, archetype }) => ({
    id,
    at,
    map,
    facing,
    colour: colourOf(archetype),
  }));
  return ofFirstMap({ floor, agents, entities });
}
