import type { WallClock } from "../../schemas/days.ts";
import { DAY } from "../core/clock.ts";

/** A zone's offsets are read afresh this often, and reach this far ahead. */
const REFRESH = 30 * DAY;
const REACH = 3_660 * DAY;
/** No zone changes its offset twice within this time. */
const STRIDE = 14 * DAY;

const formatFor = (timeZone: string) => new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });

export const knownZones = (): string[] => Intl.supportedValuesOf("timeZone");

function isZone(name: string): boolean {
  try {
    formatFor(name);
    return true;
  } catch {
    return false;
  }
}

/** The zone that `Asia/Tokyo`, `america/new york`, `Tokyo` or `UTC+9` stands for; undefined if the runtime has none. */
export function zoneCalled(written: string): string | undefined {
  const [, sign, hours] = /^(?:UTC|GMT)? ?([+-])(\d\d?)(?::00)?$/i.exec(written.trim()) ?? [];
  // The signs of these zones are the other way round.
  const name = sign ? `Etc/GMT${sign === "+" ? "-" : "+"}${Number(hours)}` : written.trim().replaceAll(" ", "_");
  if (isZone(name)) return name;
  const zones = knownZones();
  const listed = zones.find((zone) => zone.toLowerCase().endsWith(`/${name.toLowerCase()}`));
  // The list has only one name for each zone: Calcutta, say, and not Kolkata.
  const regions = new Set(zones.map((zone) => zone.split("/")[0]));
  return listed ?? Array.from(regions, (region) => `${region}/${name}`).find(isZone);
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
