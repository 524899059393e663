import type { WallClock } from "../../schemas/days.ts";
import { DAY } from "../core/clock.ts";

/** A zone's offsets are read afresh this often, and reach this far ahead. */
const REFRESH = 30 * DAY;
const REACH = 3_660 * DAY;
/** No zone changes its offset twice within this time. */
const STRIDE = 14 * DAY;

const formatFor = (timeZone: string) => new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });

export const knownZones = (): string[] => Intl.supportedValuesOf("timeZone");

/** The zone that `Asia/Tokyo`, `america/new york` or `Tokyo` stands for; undefined if the runtime has none. */
export function zoneCalled(written: string): string | undefined {
  const name = written.trim().replaceAll(" ", "_");
  try {
    formatFor(name);
    return name;
  } catch {
    return knownZones().find((zone) => zone.toLowerCase().endsWith(`/${name.toLowerCase()}`));
  }
}

function readOffsets(zone: string, from: number): WallClock["offsets"] {
  const format = formatFor(zone);
  const offsetAt = (second: number) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(second * 1000)) ?? [];
    return (sign === "-" ? -60 : 60) * (Number(hours) * 60 + Number(minutes));
  };
  let offset = offsetAt(from);
  const offsets: WallClock["offsets"] = [[from, offset]];
  for (let end = from + STRIDE; end < from + REACH; end += STRIDE) {
    if (offsetAt(end) === offset) continue;
    let [before, after] = [end - STRIDE, end];
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (offsetAt(middle) === offset) before = middle;
      else after = middle;
    }
    offset = offsetAt(after);
    offsets.push([after, offset]);
  }
  return offsets;
}

const cache = new Map<string, WallClock["offsets"]>();

/** Asks the runtime about a zone. Ticks never do: they use the answer that the scene has stored. */
export function readWallClock(zone: string, now: number): WallClock {
  // Starting a day early keeps a change that has only just happened, whose hour may still be repeating.
  const from = Math.floor(now / 1000 / REFRESH) * REFRESH - DAY;
  const cached = cache.get(zone.toLowerCase());
  const offsets = cached?.[0]?.[0] === from ? cached : readOffsets(zone, from);
  cache.set(zone.toLowerCase(), offsets);
  return { zone, now, offsets };
}
