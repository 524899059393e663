import { expect, test } from "vitest";
import { PASSAGES } from "./cloud.ts";
import { HandlerLife, handlerHistory, MISHAPS } from "./handler-life.ts";
import { history } from "./histories.ts";
import { RegionLife, regionHistory } from "./region-life.ts";
import { SceneLife } from "./scene-life.ts";
import { forEachSeed } from "./seeds.ts";
import { FAULTS } from "./simulated-object.ts";

/** A run in which the faults never strike would prove nothing. */
function expectStruck(struck, wanted) {
  if (process.env.SIM_SEEDS) console.log(struck);
  else expect(Object.keys(struck)).toEqual(expect.arrayContaining(wanted));
}

test("whatever faults strike a scene, no answered change is lost or applied twice, and the past reads as it was", {
  timeout: 0,
}, async () => {
  const struck = await forEachSeed(30, history, (each) => new SceneLife(each));
  expectStruck(struck, [...FAULTS, "lostAlarm", "answeredAgain", "pastRead", "rollback", "guestReturned"]);
});

test("whatever befalls calls between objects, no agent is lost or doubled, and the cap holds", {
  timeout: 0,
}, async () => {
  const struck = await forEachSeed(40, regionHistory, (each) => new RegionLife(each));
  expectStruck(struck, [
    ...PASSAGES,
    "crashAfterCommit",
    "journey",
    "kept",
    "leftOut",
    "deletion",
    "accepted",
    "GlobalCapReached",
  ]);
});

test("whatever strikes handlers, none is skipped, each report counts once, and a replay calls none", {
  timeout: 0,
}, async () => {
  const struck = await forEachSeed(40, handlerHistory, (each) => new HandlerLife(each));
  expectStruck(struck, [...FAULTS, ...MISHAPS]);
});
