import type { Json } from "../../schemas/common.ts";
import { asData, asList, asNumber, asObject, asText, finite } from "../expression/convert.ts";
import { asScalar, order } from "../expression/operators.ts";
import { Mistake, type Term } from "../expression/term.ts";
import type { Feature } from "../model/feature.ts";
import type { TickContext } from "../model/tick-context.ts";
import { candidates } from "../tree/candidates.ts";
import type { WorldFunction } from "../tree/compile/language.ts";
import { withIt } from "../tree/functions.ts";

type Argument = Term<TickContext>;

/** Counts a list's items as work, so that lists inside lists cannot stall a scene. */
function itemsOf(ctx: TickContext, value: Json): Json[] {
  const items = asList(value);
  ctx.steps += items.length;
  if (ctx.exhausted) throw new Mistake("the expression ran out of steps; use shorter lists");
  return items;
}

/** A function of a list, and of an expression in which `it` is each item. Without that expression, it is the item. */
const overItems = (fewest: number, apply: (items: Json[], each: (item: Json) => Json) => Json): WorldFunction => ({
  takes: [fewest, 2],
  filter: 1,
  build:
    ([list, each]) =>
    (ctx) =>
      apply(itemsOf(ctx, (list as Argument).evaluate(ctx)), (item) => (each ? withIt(ctx, item, each) : item)),
});

const projecting: typeof overItems = (fewest, apply) => ({ ...overItems(fewest, apply), projects: true });

const ofValues = (takes: [number, number], apply: (ctx: TickContext, ...values: Json[]) => Json): WorldFunction => ({
  takes,
  build: (args) => (ctx) => apply(ctx, ...args.map((arg) => arg.evaluate(ctx))),
});

/** A function of the ids of the bodies that have a tag and pass a test. */
const ofGroup = (answer: (ids: Json[]) => Json): WorldFunction => ({
  takes: [1, 2],
  filter: 1,
  build([tag, where], names) {
    names.warnIfMisspelt("tag", tag, names.declared.tags);
    names.reads.add("key:enabled");
    return (ctx) => {
      const ids = candidates(ctx, asText((tag as Argument).evaluate(ctx))).map(({ id }) => id);
      return answer(where ? itemsOf(ctx, ids).filter((id) => withIt(ctx, id, where)) : ids);
    };
  },
});

/** Null sorts last. */
const byRank = (a: Json, b: Json) => Number(a === null) - Number(b === null) || order(a, b) || 0;

function join(ctx: TickContext, list: Json, separator: Json = ", "): Json {
  return itemsOf(ctx, list).reduce(
    (text: Json, item, i) => asData(`${text}${i > 0 ? asText(separator) : ""}${asScalar(item)}`),
    "",
  );
}

const functions: Record<string, WorldFunction> = {
  all: ofGroup((ids) => ids),
  count: ofGroup((ids) => ids.length),
  filter: overItems(2, (items, test) => items.filter(test)),
  find: overItems(2, (items, test) => items.find(test) ?? null),
  some: overItems(2, (items, test) => items.some(test)),
  every: overItems(2, (items, test) => items.every(test)),
  map: projecting(2, (items, each) => asData(items.map(each))),
  sum: projecting(1, (items, each) => finite(items.reduce((sum: number, item) => sum + asNumber(each(item)), 0))),
  sort: projecting(1, (items, rankOf) =>
    items
      .map((item) => ({ item, rank: rankOf(item) }))
      .sort((a, b) => byRank(a.rank, b.rank))
      .map(({ item }) => item),
  ),
  join: ofValues([1, 2], join),
  concat: ofValues([2, 64], (ctx, ...lists) => asData(lists.flatMap((list) => itemsOf(ctx, list)))),
  slice: ofValues([2, 3], (ctx, list, ...ends) => itemsOf(ctx, list).slice(...ends.map(asNumber))),
  keys: ofValues([1, 1], (ctx, object) => itemsOf(ctx, Object.keys(asObject(object)))),
  values: ofValues([1, 1], (ctx, object) => itemsOf(ctx, Object.values(asObject(object)))),
  pick: {
    ...ofValues([1, 1], (ctx, list) => asList(list)[Math.floor(ctx.draw() * asList(list).length)] ?? null),
    random: true,
    chooses: true,
  },
};

/** Expressions over lists, objects and groups of bodies. */
export const LISTS = { agent: null, scene: null, entity: null, systems: [], functions } satisfies Feature;
