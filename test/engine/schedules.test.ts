import { describe, expect, test } from "vitest";
import { at, clock, following, worldFollowing } from "./days.ts";
import { act, refusalOf, sceneOf, withAnn } from "./scene-of.ts";

const work = { from: "9am", to: "5pm", at: "forge", play: "work" };
const talk = { interrupts: { kinds: { Talk: { tier: "urgent" } } } };
const doing = (scene) => scene.agent().action?.name;

describe("a schedule", () => {
  test("walks to an entry's place, plays there until it ends, and then abstains", () => {
    const scene = following([work]).until(at(0, 12));
    expect(scene.agent()).toMatchObject({ behaviour: "schedule", schedule: "day", entry: { index: 0, name: "work" } });
    expect(scene.until(at(0, 18)).actions()).toEqual(["goTo 90-95", "work 95-170 cancelled"]);
    expect(scene.why().summary).toMatch(/no entry of the schedule "day" holds now/);
  });

  test("follows the first entry that holds, and a `when` changes it at once", () => {
    const scene = following([{ when: "shared.weather == 'rain'", play: "read" }, work]).until(at(0, 12));
    expect(doing(scene.share({ weather: "rain" }).advance(0.25))).toBe("read");
  });

  test("runs a weekday entry that crosses midnight on that night alone", () => {
    const scene = following([{ from: "22:00", to: "04:00", days: ["Friday"], play: "dance" }]).until(at(8, 0));
    expect(scene.actions()).toEqual([`dance ${at(4, 22)}-${at(5, 4)} cancelled`]);
  });

  test("does not restart an unchanged entry at another's boundaries, or at midnight", () => {
    const scene = following([
      { ...work, days: ["sun"] },
      { from: "8:00", to: "9:00", when: false },
      { play: "potter" },
    ]);
    expect(scene.until(at(3, 0)).actions()).toEqual(["potter 0-"]);
  });

  test("repeats an entry's steps, and idles before it tries a failed one again", () => {
    const steps = [act("hammer", 2), { check: "shared.weather == 'sun'" }];
    const scene = following([{ steps }]).until(3).share({ weather: "rain" }).until(10);
    expect(scene.actions().slice(1)).toEqual(["hammer 2-4", "idle 4-9", "hammer 9-"]);
  });

  test("walks back after an interrupt", () => {
    const scene = following([work], {
      ...talk,
      reactions: [{ on: "Talk", steps: [{ goTo: [5, 2], play: "chat", for: 1 }] }],
    });
    scene.until(at(0, 10)).offer("Talk");
    expect(scene.until(at(0, 12)).actionNames()).toEqual(["goTo", "work", "chat", "goTo", "work"]);
    expect(scene.agent().at).toEqual([5, 0]);
  });

  test("walks back when the game has put the agent elsewhere, and not when its own steps have", () => {
    const moved = following([work]).until(at(0, 10));
    moved.send("patchAgent", { agent: "ann", body: { at: [5, 2] } }).until(at(0, 12));
    expect([moved.actionNames(), moved.agent().at]).toEqual([
      ["goTo", "work", "goTo", "work"],
      [5, 0],
    ]);
    const blinking = following([{ at: "forge", steps: [{ teleport: [9, 9] }, { play: "hide", for: 99 }] }]);
    expect(blinking.until(20).actionNames()).toEqual(["goTo", "hide"]);
  });

  test("does not go back to an entry that ended during an interrupt", () => {
    const scene = following([work, { play: "rest" }], {
      ...talk,
      reactions: [{ on: "Talk", steps: [act("chat", 20)] }],
    });
    scene.until(at(0, 16)).offer("Talk");
    expect(scene.until(at(0, 19)).actionNames().slice(-2)).toEqual(["chat", "rest"]);
  });

  test("gives way to work on shift, and beats the time off", () => {
    const jobs = {
      smith: { shift: { from: "9:00", to: "10:00" }, duties: [{ steps: [act("forge", 99)] }], offShift: [act("loaf")] },
    };
    expect(
      following([{ play: "potter" }], { jobs })
        .until(at(0, 11))
        .control(),
    ).toEqual(["schedule 0", "smith 90", "schedule 100"]);
  });

  test("gives way to a need as soon as that outweighs the entry", () => {
    const needs = { hunger: { perHour: 0.1, methods: [{ steps: [act("eat")] }] } };
    expect(
      following([{ play: "potter" }], { needs })
        .until(at(0, 6))
        .control(),
    ).toEqual(["schedule 0", "hunger 50.25", "schedule 51.25"]);
  });

  test("sets off for a punctual entry in time, wherever the one before has led", () => {
    const scene = following([
      { ...work, punctual: true },
      { from: "6:00", to: "9:00", steps: [{ goTo: [-99, 0] }] },
    ]);
    expect(scene.until(at(0, 10)).actions().slice(-2)).toEqual(["goTo 72.5-90", "work 90-"]);
  });

  test("does not set off for a punctual entry that another would hide", () => {
    const scene = following([
      { from: "8:00", to: "10:00", play: "wash" },
      { ...work, punctual: true },
    ]);
    expect(scene.until(at(0, 11)).actions()).toEqual(["wash 80-100 cancelled", "goTo 100-105", "work 105-"]);
  });

  test("leaves an agent whose key holds no place where it is", () => {
    const scene = following([{ at: "bed", play: "sleep" }], { blackboard: { bed: null } }).until(1);
    expect([scene.actions(), scene.events("error")]).toEqual([["sleep 0-"], []]);
  });

  test("stops an agent's senses while it is asleep, and not on its way to bed", () => {
    const scene = following([{ to: "02:00", at: "forge", play: "sleep", asleep: true }], {
      archetype: {
        senses: { sight: { range: 9, angle: 360 } },
        on: { noticed: [{ emit: "noticed" }], lost: [{ emit: "lost" }] },
      },
      entities: [
        { id: "forge", at: [5, 0] },
        { id: "pat", at: [2, 2], player: true },
      ],
    });
    expect(scene.until(10).agent().asleep).toBe(true);
    expect(scene.until(30).emitted()).toEqual(["noticed 0", "lost 5.25", "noticed 20.25"]);
  });

  test("shows its entry's name to expressions, and wakes their readers", () => {
    const scene = following([{ ...work, name: "open" }], {
      archetypes: { customer: { schedule: "shop" } },
      agents: [{ id: "bo", archetype: "customer" }],
      schedules: {
        day: [{ ...work, name: "open" }],
        shop: [{ when: "scheduled('ann') == 'open'", play: { expr: "scheduled(ann) + '!'" } }],
      },
    });
    expect(scene.until(at(0, 18)).actions("bo")).toEqual(["open! 90-170 cancelled"]);
  });

  test("asks for an alarm at its next boundary, and lets the scene sleep until then", () => {
    const { scene } = following([work]).until(at(0, 12));
    expect([scene.nextShiftTick(), scene.nextDueTick()]).toEqual([at(0, 17) * 4, at(0, 17) * 4]);
  });
});

describe("a live edit", () => {
  const morning = { ...work, to: "noon" };
  const afternoon = { ...work, from: "1pm" };
  const edited = (entries) => {
    const scene = following([morning, afternoon]).until(at(0, 14));
    const { restarted } = scene.answer("updateWorld", { body: worldFollowing(entries) });
    return [restarted, scene.until(at(0, 16)).actions().slice(3)];
  };

  test.each([
    ["another entry is added", [{ from: "6:00", to: "7:00", play: "work" }, morning, afternoon]],
    ["a twin of the entry is removed", [afternoon]],
    ["only the entry's hours change", [morning, { ...afternoon, to: "6pm" }]],
  ])("restarts nothing when %s", (_, entries) => expect(edited(entries)).toEqual([[], ["work 130-"]]));

  test("restarts the entry that changed", () => {
    expect(edited([morning, { ...afternoon, play: "rest" }])).toEqual([
      ["ann"],
      ["work 130-140 cancelled", "goTo 140.25-140.25", "rest 140.25-"],
    ]);
  });

  test("ends an entry whose hours no longer hold", () => {
    expect(edited([morning, { ...afternoon, to: "1:30pm" }])[1]).toEqual(["work 130-140.25 cancelled"]);
  });
});

describe("loading", () => {
  test.each([
    [{ days: ["Firday"] }, 'schedules.day[0].days[0]: no weekday "Firday"; did you mean "friday"?'],
    [{ from: "25:00" }, /schedules.day\[0\].from: "25:00" is not a time of day/],
    [{ days: ["mon-firday"] }, 'no weekday "firday"; did you mean "friday"?'],
    [{ to: "5.30pm" }, '"5.30pm" is not a time of day; did you mean "5:30pm"?'],
    [{ when: "weekday == 'Wednesday'" }, 'no weekday "Wednesday"; did you mean "wed"?'],
    [{ at: "froge" }, 'schedules.day[0].at: no key or id "froge"; did you mean "forge"?'],
    [{ punctual: true }, /needs `at`/],
    [{ play: "a", steps: [] }, /`steps` or `play`/],
    [{ when: "weekday == 'Fri'" }, /no weekday "Fri"; did you mean "fri"/],
  ])("refuses %j", (entry, message) => expect(refusalOf(() => following([entry])).message).toMatch(message));

  test("warns only of entries that can never be chosen", () => {
    const { warnings } = following([
      { from: "22:00", to: "06:00", days: "weekdays" },
      { when: "hour > 3" },
      { from: "01:00", to: "02:00", days: ["Tues", "Sat"] },
      { from: "01:00", to: "02:00", days: ["mon"] },
      { days: [] },
    ]).scene.world;
    expect(warnings.map(({ code, path }) => `${code} ${path}`)).toEqual([
      "EntryNeverChosen schedules.day[2]",
      "EntryNeverChosen schedules.day[4]",
    ]);
  });
});

describe("a shift", () => {
  const shop = (job) =>
    sceneOf(
      withAnn({
        clock,
        ...talk,
        jobs: {
          shop: {
            shift: { from: "0:00", to: "1:00" },
            duties: [{ steps: [act("sweep", 3), act("stack", 99)] }, { on: "Talk", steps: [act("serve", 5)] }],
            offShift: [act("loaf", 999)],
            ...job,
          },
        },
      }),
    );

  test("with `days` starts on those alone, and may end on the next", () => {
    const scene = shop({ shift: { from: "22:00", to: "02:00", days: ["sat-sun"] } }).until(at(8, 0));
    expect(scene.events("shift").map(({ t }) => t)).toEqual([at(0, 2), at(5, 22), at(6, 2), at(6, 22), at(7, 2)]);
  });

  test.each([
    [undefined, "cancelled 10"],
    [2, "cancelled 12"],
    ["minutes(30)", "success 13.25"],
  ])("with overtime %s ends a running handler as %s", (overtime, ending) => {
    const scene = shop({ overtime }).until(8);
    scene.offer("Talk");
    expect([scene.until(20).endings(), scene.events("shift.ended")[0].t, doing(scene)]).toEqual([[ending], 10, "loaf"]);
  });
});
