import type { Json } from "../../schemas/common.ts";
import { asPlace } from "../expression/convert.ts";
import type { TickContext } from "../model/tick-context.ts";
import { face, faceTowards } from "../movement/walk.ts";
import { resolve } from "../tree/compile/params.ts";
import type { Site } from "../tree/compile/site.ts";

/** Faces the way that the interrupt's mark points or, with no mark, the interrupt's target. */
function lookAtInterrupt(ctx: TickContext): void {
  const { stage, agent } = ctx;
  const { facing = null, target = null } = ctx.state.interrupt ?? {};
  if (facing !== null) face(stage, agent, facing);
  else if (target !== null) faceTowards(stage, agent, ctx.pointOf(target));
}

export function compileLook(source: Json, site: Site): (ctx: TickContext) => void {
  if (resolve(source, site.params).value === "interruptTarget") return lookAtInterrupt;
  const place = site.expr(source, asPlace);
  return (ctx) => faceTowards(ctx.stage, ctx.agent, ctx.pointOf(place.evaluate(ctx)));
}
