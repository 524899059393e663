import type { Json } from "../../src/client/index.ts";
import { figuresIn, floorIn, thingsIn } from "../editor/placing.ts";
import type { Handle } from "../handle.ts";
import { behaviourColours } from "../map/palette.ts";
import type { Sketch } from "../map/thumbnail.tsx";

const MOST_AGENTS = 300;

/** A world as it starts. */
export function sketchOfWorld(world: Json): Sketch {
  const things = thingsIn(world, () => undefined);
  return { floor: floorIn(world) ?? null, figures: figuresIn(world, things), things };
}

/** A scene as it is now. */
export async function sketchOfScene(handle: Handle): Promise<Sketch> {
  const { scene } = handle;
  const [floor, things, agents] = await Promise.all([scene.map(), scene.entities(), handle.agents(MOST_AGENTS)]);
  const colourOf = behaviourColours([...new Set(agents.map(({ archetype }) => archetype))]);
  const figures = agents.map(({ id, at, facing, archetype }) => ({ id, at, facing, colour: colourOf(archetype) }));
  return { floor, figures, things };
}
