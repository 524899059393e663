import { expect, test } from "vitest";
import { act, jobOf, sceneOf, withAnn } from "./scene-of.ts";

const START = { start: "20:00", tick: 10 };
const timeOf = ({ scene }) => `day ${scene.summary().clock.day} ${scene.summary().clock.time}`;
const onDayTen = () => sceneOf({ clock: START }).advance(14_400);

test.each([
  [{ start: "06:00" }, "day 10 21:00"],
  [{ dayLength: 2_880 }, "day 10 20:30"],
  [{ dayLength: 360, start: "01:00", tick: 5 }, "day 11 00:00"],
])("editing %j keeps the date and time, which go on at the new pace", (edit, aMinuteLater) => {
  const play = onDayTen().send("updateWorld", { body: { clock: { ...START, ...edit } } });
  expect(timeOf(play)).toBe("day 10 20:00");
  expect(timeOf(play.advance(60))).toBe(aMinuteLater);
});

test("a shift ends by the clock that was kept", () => {
  const world = (clock) =>
    withAnn({ clock, jobs: { work: { shift: { from: "09:00", to: "21:00" }, ...jobOf(act("sweep", 1e6)) } } });
  const play = sceneOf(world(START)).advance(30);
  play.send("updateWorld", { body: world({ ...START, dayLength: 2_880, start: "03:00" }) }).advance(100);
  expect(play.events("shift.").map(({ type, t }) => `${type} ${t}`)).toEqual(["shift.ended 90"]);
});

test("a save keeps its date and time in a world whose clock has been edited since", () => {
  const body = onDayTen().scene.save();
  const edited = sceneOf({ clock: { start: "06:00", dayLength: 2_880 } });
  expect(timeOf(edited.send("loadSave", { body }))).toBe("day 10 20:00");
  expect(timeOf(edited.send("loadSave", { body: edited.scene.save() }))).toBe("day 10 20:00");
});

test("a save's time follows an edit of its `t`, and one with no clock takes the world's", () => {
  const play = onDayTen();
  expect(timeOf(play.send("loadSave", { body: { ...play.scene.save(), t: 60 } }))).toBe("day 0 21:00");
  const { clock: _, ...body } = play.scene.save();
  expect(timeOf(sceneOf({ clock: { start: "06:00" } }).send("loadSave", { body }))).toBe("day 0 07:00");
});
