import { expect, test } from "vitest";
import { statusOf, withoutRepeats } from "../../inspector/watch/offer-status.ts";
import { folded, timelineOf } from "../../inspector/watch/timeline-entries.ts";
import { needIn, sensesIn } from "../../inspector/world-facts.ts";

test("a timeline pairs each action with its end and its behaviour, even where the events start midway", () => {
  const events = [
    { t: 1, type: "action.ended", name: "forgotten", outcome: "success" },
    { t: 1, type: "action.started", name: "sweep" },
    { t: 4, type: "interrupt.accepted", kind: "Wave", source: null },
    { t: 5, type: "action.ended", name: "sweep", outcome: "cancelled" },
    { t: 5, type: "behaviour.deactivated", behaviour: "keeper" },
    { t: 5, type: "behaviour.activated", behaviour: "reactions" },
    { t: 5, type: "action.started", name: "wave" },
  ];
  expect(timelineOf([{ events }])).toEqual([
    { from: 1, to: 5, text: "sweep", behaviour: "keeper", note: "cancelled" },
    { from: 4, to: 4, text: "accepted Wave", tone: "warn" },
    { from: 5, text: "wave", behaviour: "reactions" },
  ]);
});

test("repeats are folded in whatever order they come, but not a new cause, an interrupt or the latest entry", () => {
  const actions = (names, more = {}) => [...names].map((text) => ({ text, behaviour: "job", ...more }));
  const entries = [
    ...actions("abbaab"),
    ...actions("a", { cause: "smoke" }),
    ...actions("ab"),
    { text: "!", tone: "warn" },
    ...actions("aaaa"),
    { text: "!", tone: "warn" },
    ...actions("aaaaa"),
  ];
  const rows = folded(entries).map((row) => row.map(({ text }) => text).join(""));
  expect(rows.join(" ")).toBe("a b baab a a b ! a aaa ! a aaa a");
});

test.each([
  [{ reason: "OnCooldown" }, "OnCooldown", "interrupts.kinds.Wave"],
  [{ reason: "NotReceiver" }, "NotReceiver", 'archetypes["night watch"]'],
  [{ reason: "GlobalCapReached" }, "GlobalCapReached", "interrupts"],
  [{ reason: "HostUnavailable" }, "HostUnavailable", "jobs.patrol"],
  [{ reason: "NoFreeMark" }, "NoFreeMark", "entities[1]"],
  [{}, "waiting", "interrupts.kinds.Wave"],
  [{ outcome: "expired" }, "never won", "interrupts.kinds.Wave"],
  [{ outcome: "cancelled" }, "cancelled before it ran", undefined],
  [{ started: 0 }, "running", undefined],
  [{ started: 0, outcome: "success" }, "success", undefined],
])("an offer with %j is %s, and leads to where that is changed", (entry, word, place) => {
  const world = { archetypes: { "night watch": { job: "patrol" } }, entities: [{ id: "well" }, { id: "stage" }] };
  const fate = statusOf({ kind: "Wave", source: "stage", ...entry }, "night watch", world);
  expect([fate.word, fate.place]).toEqual([word, place]);
});

test("a refusal that repeats is listed once, at its latest time", () => {
  const offer = (t, agent, reason) => ({ t, agent, kind: "Serve", source: "bar", reason });
  const history = [
    offer(1, "ann"),
    offer(2, "ann", "Paused"),
    offer(3, "bob", "Paused"),
    offer(4, "ann", "Paused"),
    offer(5, "ann"),
  ];
  expect(withoutRepeats(history).map(({ t, times }) => `${t} x${times}`)).toEqual(["5 x1", "4 x2", "3 x1", "1 x1"]);
});

test("what a world leaves out is drawn with the schema's default", () => {
  const world = { needs: { hunger: null }, archetypes: { guard: { senses: { sight: { range: "8" } } } } };
  expect(needIn(world, "hunger")).toEqual({
    threshold: 0.2,
    curve: [
      [0, 0],
      [1, 1],
    ],
  });
  expect(sensesIn(world, "guard")).toEqual({ sight: { range: 8, angle: 180, memory: 10 } });
});

test("senses that a draft gets wrong are kept to what can be drawn", () => {
  const senses = { sight: { range: "far", angle: 1e10 }, hearing: { range: -2 } };
  expect(sensesIn({ archetypes: { guard: { senses } } }, "guard")).toMatchObject({
    sight: { range: 0, angle: 360 },
    hearing: { range: 0 },
  });
});
