import type { Json, JsonObject } from "../../../schemas/common.ts";
import type { Renames } from "../../core/renames.ts";
import { threeWay } from "../../core/three-way.ts";
import { equal } from "../../core/value.ts";
import { movedTo } from "../../model/body.ts";
import type { EntityShape } from "../../model/state.ts";

/** Applies an edit of an entity's definition, and keeps what has happened to the entity at run time. */
export function mergeShape(now: EntityShape, before: EntityShape, after: EntityShape, keys: Renames): EntityShape {
  const at = equal(before.at, after.at) ? now.at : after.at;
  const parts = (shape: EntityShape) => movedTo(shape, at) as unknown as JsonObject;
  const merged = threeWay<Json>(parts(now), parts(before), parts(after), "edit");
  merged.blackboard = threeWay(
    keys.record(now.blackboard),
    keys.record(before.blackboard),
    after.blackboard,
    "runTime",
  );
  return merged as unknown as EntityShape;
}
