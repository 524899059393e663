import { expect, test } from "vitest";
import { act } from "./scene-of.ts";

import { street, stroll } from "./street.ts";

const world = {
  kind: { agentCooldown: 60 },
  blackboard: { coins: 0 },
  shared: { raining: false },
  needs: { hunger: { perHour: 0.6 } },
  archetype: { on: { spawned: [{ set: { coins: 1 } }] } },
};

/** Ann has waved once, and is in the middle of a jump. */
function busy() {
  const play = street(world);
  play.offer("Wave");
  play.advance(9).set({ coins: 7 }).share({ raining: true }).plug("hand", act("axe"));
  play.put("pat", { at: [1, 2], player: true }).send("putAgent", { agent: "bo", body: { archetype: "person" } });
  play.offer("Shout");
  return play.advance(1);
}

const load = (play, save) => play.send("loadSave", { body: JSON.parse(JSON.stringify(save)) });

test("a save holds the time, entities, agents, blackboards, needs and sockets", () => {
  const old = busy();
  const play = load(street(world), old.scene.save());
  expect(play.scene.summary()).toMatchObject({ t: 10, agents: 2, shared: { raining: true } });
  expect(play.scene.entities()).toEqual(old.scene.entities());
  expect(play.agent()).toMatchObject({ at: old.agent().at, needs: old.agent().needs, sockets: ["hand"] });
  expect(play.advance(1).keys()).toEqual({
    coins: 7,
    "interrupt.active": false,
    "interrupt.last": "Wave",
    "interrupt.count.Wave": 1,
  });
});

test("an agent loads on its ordinary work, with no interrupt and no cooldown", () => {
  const play = load(street(world), busy().scene.save()).advance(0.1);
  expect(play.agent()).toMatchObject({ interrupt: null, action: { name: "stroll" } });
  expect(play.offer("Wave").accepted).toBe(true);
});

test("saving what was loaded gives the same save", () => {
  const save = busy().scene.save();
  expect(load(street(world), save).scene.save()).toEqual(save);
});

test("loading ends what was under way, and events go on counting", () => {
  const save = street(world).scene.save();
  const play = load(busy(), save).advance(1);
  expect(play.actions().slice(-2)).toEqual(["jump 9.1-10 cancelled", "stroll 0.1-"]);
  expect(play.events().map(({ seq }) => seq)).toEqual(play.events().map((_, i) => i + 1));
  expect(play.scene.entities()).toEqual([]);
});

test("a carried item is still carried", () => {
  const porter = { work: [{ pickUp: "crate" }, stroll], entities: [{ id: "crate", at: [0, 0] }] };
  expect(load(street(porter), street(porter).advance(2).scene.save()).entity("crate")).toMatchObject({
    carriedBy: "ann",
    at: [2, 0],
  });
});

test("a save loads into a world that has gained a key and a need", () => {
  const grown = { ...world, blackboard: { coins: 0, mood: "calm" }, needs: { ...world.needs, thirst: { level: 0.1 } } };
  expect(load(street(grown), busy().scene.save()).agent()).toMatchObject({
    blackboard: { coins: 7, mood: "calm" },
    needs: { thirst: 0.1 },
  });
});

test("a save that names what the world lacks is refused, with each place", () => {
  const { errors } = street().refusal("loadSave", { body: busy().scene.save() });
  expect(errors.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["shared.raining", "agents[0].blackboard.coins", "agents[0].needs.hunger"]),
  );
});

test("a save of a later version is refused", () => {
  expect(street().refusal("loadSave", { body: { ...street().scene.save(), version: 2 } }).message).toMatch(/newer/);
});
