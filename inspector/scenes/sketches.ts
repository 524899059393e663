import type { Json, SceneClient } from "../../src/client/index.ts";
import { pointIn, thingsIn } from "../editor/placing.ts";
import { namesIn } from "../editor/suggestions.ts";
import { behaviourColours } from "../map/palette.ts";
import type { Sketch } from "../map/thumbnail.tsx";
import { listOf, valueAt } from "../text/data.ts";

const MOST_AGENTS = 300;

/** A world as it starts. */
export function sketchOfWorld(world: Json): Sketch {
  const rows = listOf(valueAt(world, ["map", "rows"])).map(String);
  const things = thingsIn(world, () => undefined);
  const colourOf = behaviourColours(namesIn(world, "archetypes"));
  const figures = listOf(valueAt(world, ["agents"])).map((agent) => {
    const [id, place, archetype] = ["id", "at", "archetype"].map((key) => valueAt(agent, [key]));
    const at = pointIn(place) ?? things.find((thing) => thing.id === place)?.at ?? [0, 0];
    return { id: String(id), at, facing: 0, colour: colourOf(String(archetype)) };
  });
  return { floor: rows.length > 0 ? { left: 0, top: 0, rows } : null, figures, things };
}

/** A scene as it is now. */
export async function sketchOfScene(scene: SceneClient): Promise<Sketch> {
  const [floor, things, { agents }] = await Promise.all([
    scene.map(),
    scene.entities(),
    scene.agents({ limit: MOST_AGENTS }),
  ]);
  const colourOf = behaviourColours([...new Set(agents.map(({ archetype }) => archetype))]);
  const figures = agents.map(({ id, at, facing, archetype }) => ({ id, at, facing, colour: colourOf(archetype) }));
  return { floor, figures, things };
}
