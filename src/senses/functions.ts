import type { Json } from "../../schemas/common.ts";
import { distance, EPSILON } from "../core/geometry.ts";
import { asList, asText, expected } from "../expression/convert.ts";
import type { TickContext } from "../model/tick-context.ts";
import { PERCEPTS } from "../tree/choices.ts";
import type { WorldFunction } from "../tree/compile/language.ts";
import { FIGURES, type Percept } from "./state.ts";

/**
 * Whether a percept is still sensed. A body that has left the scene is out of sight at once, or a tree would chase it
 * until the next pass.
 */
function isActive({ lostAt, sense, id }: Percept, ctx: TickContext): boolean {
  if (lostAt !== null || sense === "hearing") return lostAt === null;
  ctx.watch(FIGURES);
  return ctx.stage.bodies.has(id as string);
}

const anyActive = (percepts: Percept[], ctx: TickContext) => percepts.some((each) => isActive(each, ctx));

const asSense = (value: Json) =>
  value === "sight" || value === "hearing" ? value : expected("'sight', 'hearing' or a list of ids to ignore", value);

/** A function of the percepts that match a filter, which may be followed by a sense and by ids to ignore. */
const ofPercepts = (
  only: Percept["sense"] | null,
  answer: (percepts: Percept[], ctx: TickContext) => Json,
): WorldFunction => ({
  takes: [0, 3],
  build([filter, ...options], names) {
    names.warnIfMisspelt("tag", filter, names.declared.tags, "hostile");
    names.reads.add(PERCEPTS);
    if (only) names.reads.add(only);
    for (const { constant } of options) if (typeof constant === "string") asSense(constant);
    return (ctx) => {
      ctx.watchSenses("who");
      const wanted = filter?.evaluate(ctx);
      let sense = only;
      let ignored: Json[] = [];
      for (const option of options) {
        const value = option.evaluate(ctx) ?? [];
        if (typeof value === "string") sense = asSense(value);
        else ignored = asList(value);
      }
      // A filter of null is a key that holds no target yet.
      const name = wanted === undefined || wanted === null ? wanted : asText(wanted);
      const matches = (percept: Percept) =>
        (sense === null || percept.sense === sense) &&
        !ignored.includes(percept.id) &&
        (name === undefined ||
          (name !== null &&
            (name === "hostile" ? percept.hostile : percept.id === name || percept.tags.includes(name))));
      return answer(ctx.state.percepts.filter(matches), ctx);
    };
  },
});

function nearest(percepts: Percept[], ctx: TickContext): Percept | undefined {
  if (percepts.length < 2) return percepts[0];
  ctx.watchSenses("where");
  const { here } = ctx;
  return percepts.reduce((best, each) => (distance(here, each.at) < distance(here, best.at) - EPSILON ? each : best));
}

export const SENSE_FUNCTIONS: Record<string, WorldFunction> = {
  sees: ofPercepts("sight", anyActive),
  hears: ofPercepts("hearing", anyActive),
  remembers: ofPercepts(null, (percepts, ctx) =>
    percepts.some(({ id }) => !percepts.some((each) => each.id === id && isActive(each, ctx))),
  ),
  seen: ofPercepts(null, (percepts, ctx) => {
    const known = percepts.filter((each) => isActive(each, ctx) && each.id !== null);
    return nearest(known, ctx)?.id ?? null;
  }),
  lastKnown: ofPercepts(null, (percepts, ctx) => {
    ctx.watchSenses("where");
    const recency = ({ lostAt }: Percept) => lostAt ?? Number.POSITIVE_INFINITY;
    const latest = Math.max(...percepts.map(recency));
    const freshest = percepts.filter((each) => recency(each) === latest);
    return nearest(freshest, ctx)?.at ?? null;
  }),
};
