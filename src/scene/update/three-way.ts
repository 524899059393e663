import type { Json, JsonObject } from "../../../schemas/common.ts";
import { equal, own } from "../../core/value.ts";
import { movedTo } from "../../model/body.ts";
import type { EntityShape } from "../../model/state.ts";

/**
 * Carries the edits between two versions of a document over to values that may have changed at run time. Where both
 * have changed a key, `winner` says which stands.
 */
export function threeWay<T>(
  now: Readonly<Record<string, T>>,
  before: typeof now,
  after: typeof now,
  winner: "edit" | "runTime",
): Record<string, T> {
  const merged = new Map(Object.entries(now));
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [was, is] = [own(before, key), own(after, key)];
    if (equal(was, is) || (winner === "runTime" && !equal(own(now, key), was))) continue;
    if (is === undefined) merged.delete(key);
    else merged.set(key, is);
  }
  return Object.fromEntries(merged);
}

/** An edit to how an entity is built always applies; what happened to it at run time stays. */
export function mergeShape(now: EntityShape, before: EntityShape, after: EntityShape): EntityShape {
  const at = equal(before.at, after.at) ? now.at : after.at;
  const parts = (shape: EntityShape) => movedTo(shape, at) as unknown as JsonObject;
  const merged = threeWay<Json>(parts(now), parts(before), parts(after), "edit");
  merged.blackboard = threeWay(now.blackboard, before.blackboard, after.blackboard, "runTime");
  return merged as unknown as EntityShape;
}
