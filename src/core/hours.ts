/** The indexes of some weekdays; null for every day. */
export type Weekdays = ReadonlySet<number> | null;

/** The hours of a shift or a schedule's entry, in seconds of the day. They last all day if they end as they begin. */
export interface Hours {
  readonly from: number;
  readonly to: number;
  readonly days: Weekdays;
}

/** Whether hours hold at a second of a day. Those that cross midnight belong to the day on which they start. */
export function holdsAt({ from, to, days }: Hours, second: number, weekday: (daysAgo: number) => number): boolean {
  const isWithin = from < to ? second >= from && second < to : second >= from || second < to;
  return isWithin && (days === null || days.has(weekday(second < from ? 1 : 0)));
}

/** The seconds of the day at which any of some hours begin or end, in order. */
export const boundariesOf = (all: readonly Hours[]): number[] =>
  [...new Set(all.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
