import { expect, test } from "vitest";
import { history } from "./histories.ts";
import { SceneLife } from "./scene-life.ts";
import { forEachSeed } from "./seeds.ts";
import { FAULTS } from "./simulated-object.ts";

test("whatever faults strike a scene, no answered change is lost or applied twice", { timeout: 0 }, async () => {
  const struck = await forEachSeed(40, history, (each) => new SceneLife(each));
  if (process.env.SIM_SEEDS) console.log(struck);
  else expect(Object.keys(struck)).toEqual(expect.arrayContaining([...FAULTS, "lostAlarm", "answeredAgain"]));
});
