import type { Json } from "../../../schemas/common.ts";
import { asPlace } from "../../expression/convert.ts";
import type { Turn } from "../../model/turn.ts";
import { face, faceTowards } from "../../model/walk.ts";
import { resolve } from "../compile/params.ts";
import type { Site } from "../compile/site.ts";

/** The way that the interrupt's mark points; with no mark, towards its target. */
function lookAtInterrupt(turn: Turn): void {
  const { stage, agent } = turn;
  const { facing = null, target = null } = turn.state.interrupt ?? {};
  if (facing !== null) face(stage, agent, facing);
  else if (target !== null) faceTowards(stage, agent, turn.pointOf(target));
}

export function compileLook(source: Json, site: Site): (turn: Turn) => void {
  if (resolve(source, site.params).value === "interruptTarget") return lookAtInterrupt;
  const place = site.expr(source, asPlace);
  return (turn) => faceTowards(turn.stage, turn.agent, turn.pointOf(place.evaluate(turn)));
}
