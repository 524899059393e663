import type { Stage } from "../../model/stage.ts";
import { Doors } from "../../movement/doors.ts";
import { spawnAgent, spawnEntity } from "../../population/spawn.ts";
import { NO_PARAMS } from "../../tree/compile/params.ts";
import { populate } from "../checkpoint.ts";
import { redefine } from "../commands/entities.ts";
import { successorOf } from "../stages.ts";
import type { Edit } from "./edit.ts";
import { migrate } from "./migrate.ts";

/** A stage of the new world, with all that is left on the old one and whatever the edit adds. */
export function nextStage(edit: Edit): Stage {
  const { stage: old, after } = edit;
  const { scene, entities, agents } = migrate(edit);
  const stage = successorOf(old, after, scene);
  populate(stage, entities, agents);

  for (const entity of old.entities.values()) {
    const { shape } = edit.shapeOf(entity);
    const carried = stage.entities.get(entity.id);
    if (carried && shape !== entity.shape) redefine(stage, carried, shape, entity.state.params);
  }
  const { newcomers } = edit;
  for (const shape of newcomers.entities) if (!stage.bodies.has(shape.id)) spawnEntity(stage, shape, NO_PARAMS);
  for (const seed of newcomers.agents) if (!stage.bodies.has(seed.id)) spawnAgent(stage, seed);
  stage.system(Doors).flagBlockedWalks();
  return stage;
}
