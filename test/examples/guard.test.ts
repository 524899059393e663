import { expect, test } from "vitest";
import { example, isDoing, playUntil } from "./example.ts";

/** The archer, alone, on the way from the well to the keep, with a bandit in front of him. */
const ambush = (at) => example("guard", "archer").advance(1).put("bandit", { player: true, faction: "bandits", at });
const gapOf = (yard) => Math.hypot(...yard.agent("archer").at.map((n, i) => n - yard.entity("bandit").at[i]));

test("each guard patrols between its own two posts", () => {
  const yard = example("guard", "archer", "knight").advance(20);
  const stops = (guard) => yard.events("action.started", guard).map(({ path }) => path.at(-1)[0]);
  expect([stops("archer"), stops("knight")]).toEqual([
    [9.5, 2.5, 9.5],
    [14.5, 21.5, 14.5],
  ]);
});

test("a crossbow keeps its distance, and is reloaded after two shots", () => {
  const yard = ambush([6.5, 2.5]).advance(6);
  expect(yard.actionNames("archer").slice(0, 6)).toEqual(["patrol", "backOff", "shoot", "shoot", "reload", "shoot"]);
  expect(gapOf(yard)).toBeGreaterThanOrEqual(4);
});

test("a sword in its place closes in, once the shot that had begun is fired", () => {
  const yard = ambush([9.5, 2.5]).advance(0.5).plug("weapon", { use: "sword" }, "archer").advance(3);
  expect(yard.actions("archer").slice(1, 3)).toEqual(["shoot 1.2-2.2", expect.stringMatching(/^closeIn 2.2-/)]);
  expect(gapOf(yard)).toBeLessThanOrEqual(1.01);
});

test("a reload is finished although the foe has gone", () => {
  const yard = playUntil(ambush([9.5, 2.5]), isDoing("archer", "reload"))
    .remove("bandit")
    .advance(3);
  expect(yard.events("action.stopping")).toMatchObject([{ name: "reload" }]);
  expect([yard.keys("archer").bolts, yard.actionNames("archer").slice(3, 5)]).toEqual([2, ["reload", "follow"]]);
});

test("a guard searches where it last saw its foe, gives up after 8 s, and goes back to its patrol", () => {
  const yard = playUntil(ambush([9.5, 2.5]).advance(0.5).remove("bandit"), isDoing("archer", "search"));
  expect(yard.agent("archer").at).toEqual([9.5, 2.5]);
  expect(yard.advance(7.9).agent("archer").action.name).toBe("search");
  expect(yard.advance(0.1).agent("archer").action.name).toBe("patrol");
});

test("both guards go for the prowler", () => {
  const yard = example("guard").advance(100);
  expect(yard.actionNames("archer")).toEqual(expect.arrayContaining(["shoot", "search"]));
  expect(yard.actionNames("knight")).toEqual(expect.arrayContaining(["slash", "search"]));
});
