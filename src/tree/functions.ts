import type { Json } from "../../schemas/common.ts";
import { tidy } from "../core/geometry.ts";
import { onMap } from "../core/position.ts";
import { own } from "../core/value.ts";
import { asId, asNumber, asPlace, asText, finite } from "../expression/convert.ts";
import { asKey } from "../expression/operators.ts";
import type { Term } from "../expression/term.ts";
import type { Body } from "../model/body.ts";
import type { TickContext } from "../model/tick-context.ts";
import { distanceBetween } from "../movement/reach.ts";
import { candidates, nearestOfAll, nearestTagged } from "./candidates.ts";
import type { WorldFunction } from "./compile/language.ts";
import { UNPREDICTABLE } from "./compile/names.ts";

type Argument = Term<TickContext>;

/** In `Expr.reads`: where the agent is, and what it carries. */
export const POSITION = "position";
export const CARRYING = "carrying";

export const ofOne = (apply: (ctx: TickContext, value: Json) => Json, reads?: string): WorldFunction => ({
  takes: [1, 1],
  build([arg], names) {
    if (reads) names.reads.add(reads);
    if (reads === CARRYING) names.warnIfMisspelt("tag", arg, names.declared.tags);
    return (ctx) => apply(ctx, (arg as Argument).evaluate(ctx));
  },
});

const pointOf = (ctx: TickContext, place: Argument) => ctx.pointOf(asPlace(place.evaluate(ctx)));

/** Evaluates a term in which `it` is an item of a list, or a candidate's id. */
export function withIt(ctx: TickContext, item: Json, term: Argument): Json {
  const outer = ctx.it;
  ctx.it = item;
  try {
    return term.evaluate(ctx);
  } finally {
    ctx.it = outer;
  }
}

const passes = (ctx: TickContext, where: Argument | undefined, body: Body) =>
  !where || Boolean(withIt(ctx, body.id, where));

type Search = (ctx: TickContext, tag: string, test: (body: Body) => boolean) => Body | undefined;

/** A test that draws random numbers must meet the same candidates in every release, or the agent's luck would change. */
const nearestByLuck: Search = (ctx, tag, test) =>
  (ctx.stage.tags.areStill(tag) ? nearestTagged : nearestOfAll)(ctx, tag, test);

const search = (usual: Search, withLuck = usual) =>
  ({
    takes: [1, 2],
    filter: 1,
    chooses: true,
    build([tag, where], names) {
      names.warnIfMisspelt("tag", tag, names.declared.tags);
      names.reads.add("key:enabled").add(POSITION);
      const pick = where && names.reads.has(UNPREDICTABLE) ? withLuck : usual;
      return (ctx) =>
        pick(ctx, asText((tag as Argument).evaluate(ctx)), (body) => passes(ctx, where, body))?.id ?? null;
    },
  }) satisfies WorldFunction;

export const FUNCTIONS: Record<string, WorldFunction> = {
  exists: ofOne((ctx, id) => typeof id === "string" && ctx.find(id) !== undefined),
  get: {
    takes: [2, 2],
    build(args, names) {
      const [id, key] = args as [Argument, Argument];
      const read = names.memberOf(id, key);
      return (ctx) => read(ctx, asId(id.evaluate(ctx)), asKey(key.evaluate(ctx)));
    },
  },
  position: {
    takes: [1, 2],
    build([place, map], names) {
      names.reads.add(POSITION);
      return (ctx) => {
        const at = pointOf(ctx, place as Argument);
        return map ? ctx.pointOf(onMap(at, asText(map.evaluate(ctx)))) : at;
      };
    },
  },
  distance: {
    takes: [1, 2],
    build([to, from], names) {
      names.reads.add(POSITION);
      return (ctx) => {
        const away = distanceBetween(ctx, from ? pointOf(ctx, from) : ctx.here, pointOf(ctx, to as Argument));
        return Number.isFinite(away) ? tidy(away) : null;
      };
    },
  },
  nearest: search(nearestTagged, nearestByLuck),
  anyOf: {
    ...search((ctx, tag, test) => {
      const passing = candidates(ctx, tag).filter(test);
      return passing[Math.floor(ctx.draw() * passing.length)];
    }),
    random: true,
  },
  random: { takes: [0, 0], random: true, build: () => (ctx) => ctx.draw() },
  minutes: ofOne((ctx, count) => finite(ctx.world.clock.minutes(asNumber(count)))),
  hours: ofOne((ctx, count) => finite(ctx.world.clock.minutes(asNumber(count) * 60))),
  days: ofOne((ctx, count) => finite(ctx.world.clock.minutes(asNumber(count) * 1440))),
  plugged: ofOne((ctx, socket) => own(ctx.state.sockets, asText(socket)) !== undefined),
  carrying: ofOne((ctx, tag) => {
    const items = ctx.carrying.flatMap((id) => ctx.find(id) ?? []);
    return items.some((item) => item.id === tag || item.tags.includes(asText(tag)));
  }, CARRYING),
  received: ofOne((ctx, name) => {
    const found = ctx.delivered.some((signal) => signal.name === name);
    ctx.watchSenses("who");
    ctx.sawDelivery ||= found;
    // It will be false again on the next tick.
    if (found) ctx.wakeIn(1);
    return found;
  }),
};
