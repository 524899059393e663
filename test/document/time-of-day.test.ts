import { expect, test } from "vitest";
import { nearestTimes, secondsIntoDay } from "../../src/core/time-of-day.ts";

test.each([
  ["09:00", 9],
  ["9:00", 9],
  ["9am", 9],
  [" 9 a.m. ", 9],
  ["5:30 PM", 17.5],
  ["5:30\u202fpm", 17.5],
  ["17:00:00", 17],
  ["00:00:36", 0.01],
  ["12am", 0],
  ["12pm", 12],
  ["24:00", 24],
  ["Noon", 12],
  ["midnight", 0],
])("%j is %d hours into the day", (text, hours) => {
  expect(secondsIntoDay(text)).toBe(hours * 3_600);
});

test.each(["", "9", "900", "9:5", "9:60", "24:01", "25:00", "13pm", "0am", "-1:00", "9.30", "teatime"])(
  "%j is not a time of day",
  (text) => expect(secondsIntoDay(text)).toBeUndefined(),
);

test.each([
  ["9", "9am or 9pm"],
  ["17", "17:00"],
  ["900", "9:00"],
  ["0930", "9:30"],
  ["9.30pm", "9:30pm"],
  ["17h30", "17:30"],
  ["13pm", "13:00"],
  ["25:00", "1:00"],
  ["nooon", "noon"],
  ["9:60", ""],
  ["teatime", ""],
])("%j was probably meant as %j", (text, meant) => expect(nearestTimes(text).join(" or ")).toBe(meant));
