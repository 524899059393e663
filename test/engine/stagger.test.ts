import { expect, test } from "vitest";
import { at, clock, HOUR } from "./days.ts";
import { sceneOf } from "./scene-of.ts";

const crowd = (archetype, hours = { from: "09:00", to: "17:00" }) =>
  sceneOf({
    clock,
    jobs: { smith: { shift: hours, duties: [{ steps: [{ play: "work", for: 1e4 }] }] } },
    schedules: { day: [{ ...hours, play: "work" }] },
    archetypes: { a: { stagger: "hours(2)", ...archetype } },
    agents: [{ id: "a", archetype: "a", count: 40 }],
  });

/** By agent, how long after `t` its first event of that type came. */
function lateness(scene, type, t) {
  const events = scene.events().filter((event) => event.type === type && event.t >= t);
  return Object.fromEntries(events.toReversed().map((event) => [event.agent, event.t - t]));
}

test.each([{ job: "smith" }, { schedule: "day" }])(
  "with %o, each agent starts and ends late by a time of its own",
  (has) => {
    const scene = crowd(has).until(at(1, 12));
    const late = lateness(scene, "action.started", at(0, 9));
    const times = Object.values(late);
    expect(times).toHaveLength(40);
    expect(new Set(times).size).toBeGreaterThan(25);
    expect(Math.max(...times)).toBeLessThan(2 * HOUR);
    expect(lateness(scene, "action.ended", at(0, 17))).toEqual(late);
    expect(lateness(scene, "action.started", at(1, 9))).toEqual(late);
  },
);

test("a scene that starts as a night shift ends still has that shift's stragglers", () => {
  const scene = crowd({ job: "smith" }, { from: "20:00", to: "00:00" }).until(at(0, 23));
  const late = Object.entries(lateness(scene, "shift.started", at(0, 20))).filter(([, seconds]) => seconds > 0);
  const ended = lateness(scene, "shift.ended", 0);
  expect(late.length).toBeGreaterThan(35);
  expect(ended).toEqual(Object.fromEntries(late));
});

test("after a jump to the start of a shift, agents still come one by one", () => {
  const usual = lateness(crowd({ job: "smith" }).until(at(0, 12)), "shift.started", at(0, 9));
  const scene = crowd({ job: "smith" });
  scene.send("patchScene", { body: { clock: { time: "09:00" } } });
  expect(lateness(scene.advance(3 * HOUR), "shift.started", 0)).toEqual(usual);
});
