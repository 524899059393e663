import fc from "fast-check";
import { expect, test } from "vitest";
import { Mirror } from "../../src/client/live/mirror.ts";
import { Motion } from "../../src/client/live/motion.ts";
import { ServerClock } from "../../src/client/live/server-clock.ts";
import { agent, entity, frame, snapshot, WALK } from "./messages.ts";

function watching(first) {
  const mirror = new Mirror();
  const motion = new Motion(mirror);
  const receive = (message, now) => {
    mirror.apply(message);
    motion.follow(message, now);
  };
  receive(first, 0);
  return { receive, at: (id, now) => motion.positionOf(mirror.agents.get(id) ?? mirror.entities.get(id), now) };
}

const walker = { agents: [agent("mara", { walk: WALK })] };

test("a walker goes on between frames, turns its corner and stops at the end", () => {
  const { at } = watching(snapshot(walker));
  expect(at("mara", 250)).toEqual({ x: 0.25, y: 0, facing: 0, moving: true });
  expect(at("mara", 5_000)).toEqual({ x: 4, y: 1, facing: 90, moving: true });
  expect(at("mara", 60_000)).toEqual({ x: 4, y: 3, facing: 90, moving: false });
});

test("it follows the clock's speed, and stands still with the clock", () => {
  const { at, receive } = watching(snapshot({ ...walker, scene: { clock: { tick: 0.1, speed: 4 } } }));
  expect(at("mara", 500).x).toBe(2);
  receive(frame({ tick: 20, running: false }), 500);
  expect(at("mara", 9_000).x).toBe(2);
});

test("it jumps when time does", () => {
  const { at, receive } = watching(snapshot(walker));
  receive(frame({ tick: 30 }), 100);
  expect(at("mara", 100).x).toBe(3);
});

test("another player glides to each new place, but is not seen to cross the map", () => {
  const { at, receive } = watching(snapshot({ entities: [entity("ana")] }));
  receive(frame({ entities: { patch: [{ id: "ana", at: [1, 0] }] } }), 1_000);
  expect([1_000, 1_100, 1_200].map((now) => at("ana", now))).toMatchObject([
    { x: 0, moving: true },
    { x: 0.5, moving: true },
    { x: 1, moving: false },
  ]);
  receive(frame({ entities: { patch: [{ id: "ana", at: [30, 0] }] } }), 2_000);
  expect(at("ana", 2_000)).toMatchObject({ x: 30, moving: false });
});

test("however unevenly frames arrive, time neither jumps nor runs backwards, and stays near the server's", () => {
  const delays = fc.array(fc.integer({ min: 0, max: 300 }), { minLength: 2, maxLength: 100 });
  const property = fc.property(delays, (delays) => {
    const clock = new ServerClock();
    let arrived = delays[0];
    clock.sync(0, 10, arrived);
    for (let tick = 1; tick < delays.length; tick++) {
      const earlier = clock.tickAt(arrived);
      arrived = Math.max(arrived, tick * 100 + delays[tick]);
      const before = clock.tickAt(arrived);
      clock.sync(tick, 10, arrived);
      expect(before).toBeGreaterThanOrEqual(earlier);
      expect(clock.tickAt(arrived)).toBe(before);
      expect(Math.abs(before - arrived / 100)).toBeLessThan(4);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
