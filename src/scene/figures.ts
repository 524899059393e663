import type { Figure } from "../core/passing.ts";
import { mapOf, toPoint } from "../core/position.ts";
import { Agent, type Body } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { radiusOf } from "../movement/occupancy.ts";
import { facingOf } from "../movement/walk.ts";
import { anchorsOf } from "./views.ts";

/** All that it takes to draw a body. Its radius may be 0. */
export type DrawnFigure = Figure & { facing: number };

export function figureOf(stage: Stage, body: Body): DrawnFigure {
  const at = stage.positionOf(body);
  const figure = { id: body.id, map: mapOf(at), at: toPoint(at), radius: radiusOf(body) };
  if (body instanceof Agent) return { ...figure, facing: facingOf(stage, body), walk: anchorsOf(body).walk };
  return { ...figure, facing: body.shape.facing, walk: null };
}

export const figuresWithRoom = (stage: Stage): DrawnFigure[] =>
  [...stage.bodies.values()].filter((body) => radiusOf(body) > 0).map((body) => figureOf(stage, body));
