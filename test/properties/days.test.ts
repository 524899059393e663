import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "vitest";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { Playing, runs } from "./play.ts";
import { all, joined, some } from "./trees.ts";

const { constantFrom: oneOf } = fc;

// A tick is a second and a game hour, in a week of three days.
const WEEK = ["one", "two", "three"];
const base = {
  clock: { tick: 1, dayLength: 24, start: "00:00" },
  calendar: { weekdays: WEEK },
  shared: { rain: false },
};

const hour = fc.nat(23);
const conditions = some({ days: fc.subarray(WEEK), when: oneOf("shared.rain", "!shared.rain") });
const written = ({ from, to, ...entry }, i) => ({ ...entry, from: `${from}:00`, to: `${to}:00`, play: `e${i}` });
const holdsIn = (when, rain) => when === undefined || (when === "shared.rain") === rain;

/** For each hour: whether it rains, and sometimes the hour of the story to jump to. */
const story = fc.array(
  all({
    rain: oneOf(false, false, false, true),
    jumpTo: fc.oneof({ arbitrary: fc.constant(null), weight: 15 }, fc.nat(200)),
  }),
  { minLength: 80, maxLength: 80 },
);

const patch = (rain, jumpTo) => ({
  type: "patchScene",
  body: {
    shared: { rain },
    ...(jumpTo !== null && { clock: { day: Math.floor(jumpTo / 24), time: `${jumpTo % 24}:00` } }),
  },
});

/** The rule, read plainly: an entry starts at `from` on each of its days, and lasts until the next `to`. */
function plainEntry(entries, now, rain) {
  const index = entries.findIndex(({ from, to, days = WEEK, when }) =>
    [0, 1].some((daysAgo) => {
      const day = Math.floor(now / 24) - daysAgo;
      const [start, length] = [day * 24 + from, (to - from + 24) % 24 || 24];
      return days.includes(WEEK.at(day % 3)) && now >= start && now < start + length && holdsIn(when, rain);
    }),
  );
  return index < 0 ? undefined : `e${index}`;
}

test("an agent does what a plain reading of its schedule says, and starts only when that changes", () => {
  const schedule = fc.array(joined(all({ from: hour, to: hour }), conditions), { maxLength: 6 });
  fc.assert(
    fc.property(schedule, story, (entries, hours) => {
      const agents = [{ id: "ann", archetype: "person", schedule: "day" }];
      const playing = new Playing(
        loadWorld({ ...base, schedules: { day: entries.map(written) }, archetypes: { person: {} }, agents }),
      );
      const expected = [plainEntry(entries, 0, false)];
      let [now, wasRaining] = [0, false];
      for (const { rain, jumpTo } of hours) {
        // A command wakes the agent, so none is sent for an hour in which nothing changes.
        if (rain !== wasRaining || jumpTo !== null) playing.apply(patch(rain, jumpTo));
        [now, wasRaining] = [(jumpTo ?? now) + 1, rain];
        expected.push(plainEntry(entries, now, rain));
        assert.equal(playing.scene.advance(1).agent("ann").action?.name, expected.at(-1), `at hour ${now}`);
      }
      assert.deepEqual(
        playing.events.flatMap(({ type, play }) => (type === "action.started" ? play : [])),
        expected.filter((name, i) => name && name !== expected[i - 1]),
      );
    }),
    runs(150),
  );
});

test("a rule runs on each hour that it is due, and once for all that a jump skips", () => {
  const timing = fc.oneof(all({ at: hour }), all({ every: fc.integer({ min: 1, max: 30 }) }));
  fc.assert(
    fc.property(timing, conditions, story, ({ at, every }, { days, when }, hours) => {
      const rule = { at: every ? undefined : `${at}:00`, every, days, when, do: [{ emit: "ran" }] };
      const scene = Scene.create(loadWorld({ ...base, rules: [rule] }));
      const isDue = (now) =>
        (every ? now > 0 && now % every === 0 : now % 24 === at) &&
        (days ?? WEEK).includes(WEEK[Math.floor(now / 24) % 3]);
      let [now, expected] = [0, Number(isDue(0) && holdsIn(when, false))];
      for (const { rain, jumpTo } of hours) {
        scene.apply(patch(rain, jumpTo));
        const skipped = Array.from({ length: Math.max(0, (jumpTo ?? now) - now) }, (_, i) => now + 1 + i);
        now = (jumpTo ?? now) + 1;
        if (holdsIn(when, rain)) expected += Number(skipped.some(isDue)) + Number(isDue(now));
        assert.equal(scene.advance(1).seq, expected, `at hour ${now}`);
      }
    }),
    runs(150),
  );
});
