import type { Json } from "../../schemas/common.ts";
import type { Stage } from "../model/stage.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { WorldName } from "../tree/compile/language.ts";

export function todayOn({ gameClock, state, world }: Stage) {
  const { calendar } = world.clock;
  const day = gameClock.day(state.tick);
  const weekday = calendar.weekdays[gameClock.weekdayOf(day)] as string;
  return { day, weekday, ...calendar.seasonOf(day), date: gameClock.dateOf(day) };
}

const partOfDate =
  (part: keyof ReturnType<typeof todayOn>) =>
  (ctx: TickContext): Json => {
    ctx.reachedInScene(ctx.stage.gameClock.next(0, ctx.tick));
    return todayOn(ctx.stage)[part];
  };

export const DATE_NAMES: Record<string, WorldName> = {
  weekday: ({ declared: { clock } }) => ({
    evaluate: partOfDate("weekday"),
    oneOf: { what: "weekday", names: clock.calendar.weekdays, meant: (text) => clock.calendar.nameOf(text) },
  }),
  season: ({ declared: { clock } }) => ({
    evaluate: partOfDate("season"),
    oneOf: { what: "season", names: clock.calendar.seasons.map(([name]) => name) },
  }),
  dayOfSeason: () => ({ evaluate: partOfDate("dayOfSeason") }),
  year: () => ({ evaluate: partOfDate("year") }),
  date: () => ({ evaluate: partOfDate("date") }),
};
