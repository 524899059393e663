import { InvalidArgumentError } from "commander";
import type { Json, Place } from "../../schemas/common.ts";
import { isGameTime } from "../clock/spans.ts";
import { fitsInAddress } from "../core/ids.ts";
import { asPoint, onMap } from "../core/position.ts";
import { Refusal } from "../core/refusal.ts";
import { readDocument } from "../document/read.ts";

export function number(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InvalidArgumentError("Give a number.");
  return Number(text);
}

export const wholeNumberUpTo = (most: number) => (text: string) => {
  if (!/^\d+$/.test(text) || Number(text) > most) throw new InvalidArgumentError(`Give a whole number, 0 to ${most}.`);
  return Number(text);
};

export function address(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text.replace(/\/+$/, "");
  throw new InvalidArgumentError("Give an address that starts with http:// or https://.");
}

export function id(text: string): string {
  if (!fitsInAddress(text)) throw new InvalidArgumentError("That cannot be an id.");
  return text;
}

/** An id, or `x,y`, which a height and a map may follow. */
export function place(text: string): Place {
  const [, x, y, z, map] =
    /^\[?\s*(-?[\d.]+)\s*,\s*(-?[\d.]+)\s*(?:,\s*(-?[\d.]+)\s*)?(?:,\s*(.+?)\s*)?\]?$/.exec(text) ?? [];
  return x && y ? onMap(asPoint(number(x), number(y), z ? number(z) : undefined), map) : text;
}

export function data(text: string): Json {
  try {
    return readDocument(text) as Json;
  } catch (error) {
    throw error instanceof Refusal ? new InvalidArgumentError(error.message) : error;
  }
}

export const repeatable = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** Scene seconds, or a game time such as "day 3 14:00". */
export type Time = number | string;

export function time(text: string): Time {
  if (isGameTime(text)) return text.trim();
  if (/^\s*\d+(\.\d+)?\s*s?\s*$/.test(text)) return Number.parseFloat(text);
  throw new InvalidArgumentError('Give game time, such as "day 3 14:00" or "14:00", or scene seconds, such as 90s.');
}
