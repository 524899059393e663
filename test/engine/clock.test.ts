import { describe, expect, test } from "vitest";
import { readWallClock } from "../../src/clock/time-zone.ts";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { at, clock, following } from "./days.ts";
import { act, jobOf, refusalOf, running, sceneOf, withAnn } from "./scene-of.ts";

const valueIn = (value, world = {}) =>
  running({ emit: "value", data: { value } }, world).events("emitted")[0].data.value;

describe("the calendar", () => {
  const calendar = { weekdays: ["Sol", "Luna", "Mar"], seasons: { wet: 2, dry: 3 } };

  test("counts a world's own weekdays and seasons", () => {
    const scene = sceneOf({ clock, calendar });
    const on = (day) => Object.values(scene.answer("patchScene", { body: { clock: { day } } }).clock).slice(2, 6);
    expect([0, 2, 5].map(on)).toEqual([
      ["Sol", "wet", 1, 1],
      ["Mar", "dry", 1, 1],
      ["Mar", "wet", 1, 2],
    ]);
  });

  test("wakes an agent that waits for a season", () => {
    const scene = following([{ when: "season == 'dry' && dayOfSeason > 1", play: "sow" }], { calendar });
    expect(scene.until(at(6, 0)).actions()).toEqual([`sow ${at(3, 0)}-${at(5, 0)} cancelled`]);
  });

  test("gives way to a world's own key, id and parameter", () => {
    const world = { blackboard: { weekday: 3 }, entities: [{ id: "season", at: [0, 0] }] };
    expect(valueIn("[weekday, season, year, date]", world)).toEqual([3, "season", 1, null]);
    const trees = { say: { params: { year: 7, name: "date" }, root: { emit: "name", data: { value: "year" } } } };
    expect(running({ use: "say" }, { trees }).events("emitted")[0]).toMatchObject({ name: "date", data: { value: 7 } });
  });

  test("leaves the id of a scene such as year-2 as text", () => {
    expect(running({ travel: "year-2" }).events("travel.started")[0].to).toBe("year-2");
  });
});

describe("setting the time", () => {
  test("changes shifts, entries and conditions, while scene time goes on", () => {
    const jobs = { guard: { shift: { from: "22:00", to: "06:00" }, ...jobOf(act("watch", 999)) } };
    const scene = following([{ when: "hour > 8", play: "potter" }], { jobs }).until(1);
    const { t, clock } = scene.answer("patchScene", { body: { clock: { day: 4, time: "9am" } } });
    expect([t, clock.weekday, clock.time]).toEqual([1, "fri", "09:00"]);
    expect(scene.until(11).actions()).toEqual(["watch 0-1 cancelled", "potter 1.25-"]);
    expect(scene.scene.summary().clock).toMatchObject({ day: 4, time: "10:00" });
  });

  test("refuses a time that is none, and changes nothing else", () => {
    const body = { shared: { weather: "rain" }, clock: { time: "9" } };
    expect(following([]).refusal("patchScene", { body }).message).toMatch(/^clock.time: "9" is not a time of day/);
  });
});

describe("game time in place of seconds", () => {
  test("is read in every section, at the world's pace", () => {
    const { definition } = loadWorld({
      clock: { dayLength: 2880 },
      animations: { nap: "hours(1) + minutes(30)" },
      interrupts: { kinds: { Talk: { agentCooldown: "days(0.5)", patience: "7" } } },
      mappings: { rest: { do: [], changes: [{ key: "shared.n", add: 1, timing: "repeating", every: "hours(2)" }] } },
      shared: { n: 0 },
    });
    expect([definition.animations.nap, definition.mappings.rest.changes[0].every]).toEqual([180, 120]);
    expect(definition.interrupts.kinds.Talk).toMatchObject({ agentCooldown: 1440, patience: 7 });
    expect(valueIn("days(2)")).toBe(2880);
  });

  test("is read in an entity that a command makes or changes", () => {
    const scene = sceneOf({}).put("bench", { at: [0, 0], seat: { mount: "minutes(2)" } });
    expect(scene.patch("bench", { seat: { dismount: "hours(1)" } }).entity("bench").seat).toEqual({
      mount: 2,
      dismount: 60,
    });
  });

  test("is refused with the way to write it", () => {
    expect(refusalOf(() => sceneOf({ animations: { nap: "2h" } })).message).toMatch(/^animations.nap: .*hours\(2\)/);
  });
});

describe("a real clock", () => {
  const HOUR = 3600;
  const realScene = (timeZone, iso, world = {}) =>
    Scene.create(loadWorld({ clock: { timeZone, tick: 60 }, ...world }), {
      wallClock: (zone, now = Date.parse(iso)) => readWallClock(zone, now),
    });
  const shown = (scene) => {
    const { day, weekday, date, time } = scene.summary().clock;
    return `${day} ${weekday} ${date} ${time}`;
  };
  const ruleTimes = (scene) => scene.keptEvents().flatMap(({ name, t }) => (name ? `${name} ${t / HOUR}` : []));
  const rules = ["01:30", "02:30"].map((at) => ({ at, do: [{ emit: at }] }));

  test.each([
    ["Asia/Tokyo", "0 sun 2026-03-08 02:00"],
    ["Asia/Kolkata", "0 sat 2026-03-07 22:30"],
    ["Kolkata", "0 sat 2026-03-07 22:30"],
    ["UTC+9", "0 sun 2026-03-08 02:00"],
    ["-05:00", "0 sat 2026-03-07 12:00"],
    ["america/los angeles", "0 sat 2026-03-07 09:00"],
  ])("shows the wall's time in %s", (zone, time) => {
    expect(shown(realScene(zone, "2026-03-07T17:00:00Z"))).toBe(time);
  });

  test("agrees with Intl through years of summer time", () => {
    for (const timeZone of ["Europe/London", "Australia/Lord_Howe", "Africa/Casablanca", "America/Santiago"]) {
      const scene = realScene(timeZone, "2026-01-01T00:00:00Z");
      const format = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" });
      for (let i = 0; i < 1_000; i++) {
        const { date, time } = scene.advance(31 * HOUR).summary().clock;
        expect(`${date} ${time}`).toBe(format.format(scene.wallClock.now));
      }
    }
  });

  test("runs a rule once in the hour that summer time skips, and once in the hour that it repeats", () => {
    const spring = realScene("New York", "2026-03-08T05:00:00Z", { rules }).advance(6 * HOUR);
    const autumn = realScene("New York", "2026-11-01T04:00:00Z", { rules }).advance(6 * HOUR);
    expect(ruleTimes(spring)).toEqual(["01:30 1.5", "02:30 2"]);
    expect(ruleTimes(autumn)).toEqual(["01:30 1.5", "02:30 3.5"]);
  });

  test("wakes an agent at the wall's hour on a short day", () => {
    const world = withAnn({
      schedules: { day: [{ when: "hour >= 5", play: "rise" }] },
      archetype: { schedule: "day" },
    });
    expect(ruleTimes(realScene("America/New_York", "2026-03-08T05:00:00Z", world).advance(6 * HOUR))).toEqual([
      "rise 4",
    ]);
  });

  test("goes by the time-zone data that it has stored, and not by the runtime's", () => {
    const scene = realScene("Asia/Tokyo", "2026-03-07T00:00:00Z");
    const { now } = scene.wallClock;
    const offsets = [
      [0, 9 * HOUR],
      [now / 1000 + HOUR, 11 * HOUR],
    ];
    scene.apply({ type: "setWallClock", body: { zone: "Asia/Tokyo", now, offsets } });
    expect(shown(Scene.restore(scene.world, scene.checkpoint()).advance(HOUR))).toBe("0 sat 2026-03-07 12:00");
  });

  test("stays on the wall's time through an older save, and runs each missed rule once", () => {
    const save = realScene("UTC", "2026-03-01T12:00:00Z", { rules }).advance(HOUR).save();
    const scene = realScene("UTC", "2026-03-10T02:00:00Z", { rules });
    scene.apply({ type: "loadSave", body: save });
    expect([shown(scene), ruleTimes(scene)]).toEqual(["9 tue 2026-03-10 02:00", ["02:30 1", "01:30 1"]]);
  });

  test("keeps its day through edits that add, change and remove the zone", () => {
    const scene = realScene(undefined, "2026-03-07T17:00:00Z").advance(3 * 1440);
    const after = (timeZone) =>
      scene.apply({ type: "updateWorld", body: { clock: { timeZone, tick: 60 } } }) && shown(scene);
    expect(["UTC", "Asia/Tokyo", undefined].map(after)).toEqual([
      "3 sat 2026-03-07 17:00",
      "4 sun 2026-03-08 02:00",
      "4 fri undefined 02:00",
    ]);
  });

  test.each([
    [{ timeZone: "Asia/Tokio" }, 'clock.timeZone: no time zone "Asia/Tokio"; did you mean "Asia/Tokyo"?'],
    [{ timeZone: "local" }, /no time zone "local"; give an IANA name/],
    [{ timeZone: "UTC", dayLength: 60 }, /clock.dayLength: the wall clock decides/],
  ])("refuses %j", (clock, message) => expect(refusalOf(() => loadWorld({ clock })).message).toMatch(message));

  test("cannot be set", () => {
    expect(
      sceneOf({ clock: { timeZone: "UTC" } }).refusal("patchScene", { body: { clock: { day: 1 } } }).message,
    ).toMatch(/real clock/);
  });
});
