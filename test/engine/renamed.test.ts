import { describe, expect, test } from "vitest";
import { loadWorld } from "../../src/world/load.ts";
import { act, refusalOf, sceneOf } from "./scene-of.ts";

const OLD = { key: "coins", need: "hunger", kind: "Wave", archetype: "hand" };
const NEW = { key: "gold", need: "appetite", kind: "Greet", archetype: "farmer" };
const renamed = {
  keys: { coins: "gold" },
  needs: { hunger: "appetite" },
  kinds: { Wave: "Greet" },
  archetypes: { hand: "farmer" },
};

const farm = ({ key, need, kind, archetype }, more = {}) => ({
  blackboard: { [key]: 0 },
  shared: { [key]: 0 },
  needs: { [need]: { methods: [{ when: false, steps: [act("eat")] }] } },
  interrupts: { kinds: { [kind]: { tier: "urgent", weight: 2, agentCooldown: 60 } } },
  reactions: [{ on: kind, steps: [act("wave", 2)] }],
  archetypes: { [archetype]: { needs: [need] } },
  entities: [{ id: "chest", at: [1, 1], blackboard: { [key]: 0 } }],
  agents: [{ id: "ann", archetype }],
  ...more,
});

/** A farm on which everything that can be renamed holds data. */
function played() {
  const play = sceneOf(farm(OLD)).set({ coins: 7 }).share({ coins: 8 });
  play
    .patch("chest", { blackboard: { coins: 9 } })
    .send("patchAgent", { agent: "ann", body: { needs: { hunger: 0.25 } } });
  play.send("putAgent", { agent: "bo", body: { archetype: "hand", blackboard: { coins: 3 } } }).offer("Wave");
  return play.advance(1);
}

const updated = (world) => played().send("updateWorld", { body: world });
const loaded = (world) => sceneOf(world).send("loadSave", { body: played().advance(2).scene.save() });

describe.each([
  ["a live update", updated],
  ["an older save", loaded],
])("%s", (_, into) => {
  test("carries data over to its new names", () => {
    const { agents, shared, entities } = into(farm(NEW, { renamed })).advance(2).scene.save();
    expect([shared, entities[0].blackboard]).toEqual([{ gold: 8 }, { gold: 9 }]);
    expect(agents).toMatchObject([
      {
        archetype: "farmer",
        blackboard: { gold: 7 },
        needs: { appetite: 0.25 },
        interrupts: { last: "Greet", counts: { Greet: 1 } },
      },
      { archetype: "farmer", blackboard: { gold: 3 }, starting: { gold: 3 } },
    ]);
  });

  test("follows a chain of renames", () => {
    const world = farm({ ...OLD, key: "money" }, { renamed: { keys: { coins: "gold", gold: "money" } } });
    expect(into(world).keys()).toMatchObject({ money: 7 });
  });

  test("drops what is renamed to null, with no force", () => {
    const dropping = { keys: { coins: null }, archetypes: { hand: null } };
    const play = into(
      farm({ ...OLD, key: "gold", archetype: "farmer" }, { renamed: { ...dropping, archetypes: { hand: "farmer" } } }),
    );
    expect(play.keys()).toMatchObject({ gold: 0 });
    const emptied = into(farm({ ...OLD, key: "gold", archetype: "farmer" }, { renamed: dropping, agents: [] }));
    expect(emptied.scene.summary().agents).toBe(0);
  });
});

test("an interrupt of a renamed kind goes on, and its cooldown holds", () => {
  const play = updated(farm(NEW, { renamed })).advance(2);
  expect(play.endings()).toEqual([expect.stringMatching(/^success/)]);
  expect(play.offer("Greet").accepted).toBe(false);
});

test("`renamed` can stay in the world through later updates", () => {
  const play = updated(farm(NEW, { renamed })).set({ gold: 70 });
  expect(play.send("updateWorld", { body: farm(NEW, { renamed, seed: 1 }) }).keys()).toMatchObject({ gold: 70 });
});

test("a rename onto a key that the scene already has is a loss", () => {
  const play = sceneOf(farm(OLD, { blackboard: { coins: 0, gold: 0 } })).set({ coins: 7, gold: 1 });
  const { errors } = play.refusal("updateWorld", { body: farm(NEW, { renamed }) });
  expect(errors.map(({ path }) => path)).toEqual(["blackboard.coins"]);
});

test("a traveller from a scene on the older world arrives under the new names", () => {
  const { traveller } = played()
    .advance(2)
    .answer("travel", { agent: "bo", body: { to: "next" } });
  const view = sceneOf(farm(NEW, { renamed })).answer("arrive", { body: { traveller } });
  expect(view).toMatchObject({ archetype: "farmer", blackboard: { gold: 3 } });
});

test.each([
  [{ keys: { coins: "glod" } }, 'renamed.keys.coins: no key "glod"; did you mean "gold"?'],
  [{ keys: { gold: null } }, 'renamed.keys.gold: the key "gold" is still declared'],
  [{ needs: { a: "b", b: "a" } }, 'renamed.needs.a: no need "b"'],
  [{ kinds: { Greet: "Wave" } }, 'the kind "Greet" is still declared'],
])("an entry that would do nothing is refused: %j", (renamed, message) => {
  expect(refusalOf(() => loadWorld(farm(NEW, { renamed }))).message).toContain(message);
});
