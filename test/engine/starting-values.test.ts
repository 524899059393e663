import { expect, test } from "vitest";
import { sceneOf, withAnn } from "./scene-of.ts";

const town = ({ mood = "calm", coins = 1, level = 0.1, ann = {}, well = [1, 1] } = {}) =>
  withAnn({
    blackboard: { mood, coins: 0 },
    needs: { hunger: { level } },
    archetype: { blackboard: { coins } },
    entities: [{ id: "well", at: well }],
    ann,
    agents: [{ id: "bo", archetype: "person", at: "well", blackboard: { coins: 50 } }],
  });

test.each([
  ["blackboard.mood", { mood: "cross" }, { blackboard: { mood: "cross" } }],
  ["archetypes.person.blackboard.coins", { coins: 9 }, { blackboard: { coins: 9 } }],
  ["agents[0].blackboard.coins", { ann: { blackboard: { coins: 5 } } }, { blackboard: { coins: 5 } }],
  ["needs.hunger.level", { level: 0.15 }, { needs: { hunger: 0.15 } }],
  ["agents[0].needs.hunger", { ann: { needs: { hunger: 0.05 } } }, { needs: { hunger: 0.05 } }],
  ["agents[0].at", { ann: { at: "well" } }, { at: [1, 1] }],
  ["agents[0].facing", { ann: { facing: 90 } }, { facing: 90 }],
])("an edit of %s says that it changed no agent, and `reset` applies it", (path, edit, expected) => {
  const play = sceneOf(town()).advance(1);
  const { warnings } = play.answer("updateWorld", { body: town(edit) });
  expect(warnings).toMatchObject([
    { code: "StartingValueNotApplied", path, message: expect.stringContaining('"ann"') },
  ]);
  expect(play.agent()).not.toMatchObject(expected);
  play.send("patchScene", { body: JSON.parse(/\{.*\}/.exec(warnings[0].message)[0]) });
  expect(play.agent()).toMatchObject(expected);
  expect(play.keys("bo").coins).toBe(50);
});

test("there is no warning if the agent has the new value already, or if only the entity that it started at moves", () => {
  const play = sceneOf(town()).set({ coins: 9 });
  expect(play.answer("updateWorld", { body: town({ coins: 9, well: [7, 7] }) }).warnings).toEqual([]);
});

test("an agent that was made at run time takes a default, and keeps a value that it was made with", () => {
  const play = sceneOf(town())
    .send("putAgent", { agent: "cy", body: { archetype: "person" } })
    .send("putAgent", { agent: "di", body: { archetype: "person", blackboard: { coins: 3 } } })
    .send("updateWorld", { body: town({ coins: 9 }) })
    .send("patchScene", { body: { reset: ["archetypes.person.blackboard.coins"] } });
  expect([play.keys("cy").coins, play.keys("di").coins]).toEqual([9, 3]);
});

test("a path that is no starting value is refused", () => {
  const { message } = sceneOf(town()).refusal("patchScene", {
    body: { reset: ["blackboard.mood", "blackboard.modo"] },
  });
  expect(message).toMatch(/reset\[1\].*"blackboard.modo"/);
});

test("an edit of the map that an agent starts on is one of its `at`", () => {
  const startingOn = (map) => withAnn({ maps: { a: { rows: ["."] }, b: { rows: ["."] } }, ann: { map } });
  const play = sceneOf(startingOn("a"));
  const { warnings } = play.answer("updateWorld", { body: startingOn("b") });
  expect(warnings).toMatchObject([{ code: "StartingValueNotApplied", path: "agents[0].at" }]);
  expect(play.send("patchScene", { body: { reset: ["agents[0].at"] } }).agent().map).toBe("b");
});
