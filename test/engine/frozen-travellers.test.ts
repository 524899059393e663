import { expect, test } from "vitest";
import { act, jobOf, sceneOf, withAnn } from "./scene-of.ts";

const report = (signal) => ({ [signal]: [{ emit: signal }] });

/** Ann is frozen for a journey while a pacer keeps passing in and out of her sight, and her shifts come and go. */
function frozenFor(seconds) {
  const play = sceneOf(
    withAnn({
      clock: { dayLength: 24, start: "10:00" },
      jobs: {
        work: { shift: { from: "09:00", to: "17:00" }, ...jobOf(act("sweep", 1e6)) },
        pace: jobOf({
          route: [
            [2, 0],
            [6, 0],
          ],
          speed: 8,
        }),
      },
      archetype: {
        senses: { sight: { range: 4, angle: 360, memory: 0 } },
        on: Object.assign({}, ...["noticed", "lost", "shiftStarted", "shiftEnded", "travelRefused"].map(report)),
      },
      archetypes: { pacer: { job: "pace" } },
      agents: [{ id: "pacer", archetype: "pacer", at: [6, 0] }],
    }),
  );
  const departure = play.answer("travel", { agent: "ann", body: { to: "elsewhere" } });
  play.advance(seconds);
  return play.send("settleDeparture", { departure: departure.id, refusal: "no room" });
}

test("a frozen traveller collects no signals, and on a refusal catches up once", () => {
  const play = frozenFor(60);
  expect(play.advance(0.1).emitted()).toEqual(["shiftEnded 60.1", "travelRefused 60.1"]);
  expect(play.agent().onShift).toBe(false);
});

test("a refused traveller sees again", () => {
  const names = frozenFor(48)
    .advance(2)
    .emitted()
    .map((each) => each.split(" ")[0]);
  expect(new Set(names)).toEqual(new Set(["travelRefused", "noticed", "lost"]));
});
