import type { Json } from "../../schemas/common.ts";
import { distance, tidy } from "../core/geometry.ts";
import { own } from "../core/value.ts";
import { asId, asNumber, asPlace, asText, finite } from "../expression/convert.ts";
import { asKey } from "../expression/operators.ts";
import type { Term } from "../expression/term.ts";
import type { Body } from "../model/body.ts";
import type { Turn } from "../model/turn.ts";
import { candidates, nearestTagged } from "./candidates.ts";
import type { WorldFunction } from "./compile/language.ts";

type Argument = Term<Turn>;

/** In `Expr.reads`: where the agent is, and what it carries. */
export const POSITION = "position";
export const CARRYING = "carrying";

const ofOne = (apply: (turn: Turn, value: Json) => Json, reads?: string): WorldFunction => ({
  takes: [1, 1],
  build([arg], names) {
    if (reads) names.reads.add(reads);
    if (reads === CARRYING) names.doubt("tag", arg, names.declared.tags);
    return (turn) => apply(turn, (arg as Argument).evaluate(turn));
  },
});

const pointOf = (turn: Turn, place: Argument) => turn.pointOf(asPlace(place.evaluate(turn)));

function passes(turn: Turn, where: Argument | undefined, body: Body): boolean {
  if (!where) return true;
  const outer = turn.it;
  turn.it = body.id;
  try {
    return Boolean(where.evaluate(turn));
  } finally {
    turn.it = outer;
  }
}

const search = (pick: (turn: Turn, tag: string, test: (body: Body) => boolean) => Body | undefined) =>
  ({
    takes: [1, 2],
    filter: 1,
    chooses: true,
    build([tag, where], names) {
      names.doubt("tag", tag, names.declared.tags);
      names.reads.add("key:enabled").add(POSITION);
      return (turn) =>
        pick(turn, asText((tag as Argument).evaluate(turn)), (body) => passes(turn, where, body))?.id ?? null;
    },
  }) satisfies WorldFunction;

export const FUNCTIONS: Record<string, WorldFunction> = {
  exists: ofOne((turn, id) => typeof id === "string" && turn.find(id) !== undefined),
  get: {
    takes: [2, 2],
    build(args, names) {
      const [id, key] = args as [Argument, Argument];
      const read = names.memberOf(id, key);
      return (turn) => read(turn, asId(id.evaluate(turn)), asKey(key.evaluate(turn)));
    },
  },
  position: ofOne((turn, place) => turn.pointOf(asPlace(place)), POSITION),
  distance: {
    takes: [1, 2],
    build([to, from], names) {
      names.reads.add(POSITION);
      return (turn) => tidy(distance(from ? pointOf(turn, from) : turn.here, pointOf(turn, to as Argument)));
    },
  },
  nearest: search(nearestTagged),
  anyOf: {
    ...search((turn, tag, test) => {
      const passing = candidates(turn, tag).filter(test);
      return passing[Math.floor(turn.draw() * passing.length)];
    }),
    random: true,
  },
  random: { takes: [0, 0], random: true, build: () => (turn) => turn.draw() },
  minutes: ofOne((turn, count) => finite(turn.stage.world.clock.minutes(asNumber(count)))),
  hours: ofOne((turn, count) => finite(turn.stage.world.clock.minutes(asNumber(count) * 60))),
  plugged: ofOne((turn, socket) => own(turn.state.sockets, asText(socket)) !== undefined),
  carrying: ofOne((turn, tag) => {
    const items = turn.carrying.flatMap((id) => turn.find(id) ?? []);
    return items.some((item) => item.id === tag || item.tags.includes(asText(tag)));
  }, CARRYING),
  received: ofOne((turn, name) => {
    const found = turn.delivered.some((signal) => signal.name === name);
    turn.sawDelivery ||= found;
    // It will be false again on the next tick.
    if (found) turn.wakeIn(1);
    return found;
  }),
};
