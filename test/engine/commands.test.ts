import { expect, test } from "vitest";
import { running, sceneOf, withAnn } from "./scene-of.ts";

import { bo, street } from "./street.ts";

const world = {
  blackboard: { met: { bo: 1 } },
  shared: { weather: { rain: 1 } },
  needs: { hunger: {} },
  entities: [{ id: "well", at: [3, 4], tags: ["water"] }],
};
const ann = (body) => ({ agent: "ann", body });

test("a patch merges objects into the blackboard, and into `shared`", () => {
  const play = street(world)
    .set({ met: { cy: 2 } })
    .share({ weather: { wind: 2 } });
  expect([play.keys().met, play.scene.summary().shared.weather]).toEqual([
    { bo: 1, cy: 2 },
    { rain: 1, wind: 2 },
  ]);
});

test("a patch sets needs and place", () => {
  expect(
    street({ ...world, work: [] }).answer("patchAgent", ann({ needs: { hunger: 0.5 }, at: "well" })),
  ).toMatchObject({ at: [3, 4], needs: { hunger: 0.5 } });
});

test("putting an agent that is there replaces it", () => {
  const play = street().advance(2);
  expect(play.answer("putAgent", ann({ archetype: "person", at: [7, 7] }))).toMatchObject({
    created: false,
    agent: { at: [7, 7] },
  });
  expect(play.traceAt(2).slice(-2)).toEqual(["agent.removed", "agent.spawned"]);
});

test("patching an entity keeps the rest of it", () => {
  expect(
    street(world)
      .patch("well", { blackboard: { depth: 2 } })
      .entity("well"),
  ).toMatchObject({ at: [3, 4], tags: ["water"], blackboard: { depth: 2 } });
});

test("a plug may name what was made at run time", () => {
  const play = running({ forever: { socket: "errand" } })
    .put("pat", { at: [2, 0], player: true })
    .plug("errand", { goTo: "pat" });
  expect(play.advance(3).agent().at).toEqual([2, 0]);
});

test("agents come in pages, in spawn order", () => {
  const { scene } = street({ agents: [{ ...bo, count: 2 }] });
  const first = scene.agents({ limit: 2 });
  const second = scene.agents({ limit: 2, after: first.next });
  expect([first, second].map(({ agents }) => agents.map(({ id }) => id))).toEqual([["ann", "bo1"], ["bo2"]]);
  expect(second.next).toBe(null);
});

test("the last 2,000 events are kept, and are read by `after`, `agent` and `limit`", () => {
  const { scene } = running({ repeat: 2500, do: { emit: "tick" } }).send("putAgent", {
    agent: "bo",
    body: { archetype: "person" },
  });
  expect(scene.events().oldest).toBeLessThanOrEqual(scene.seq - 1999);
  expect(scene.events({ after: 1000, limit: 2 })).toMatchObject({ events: [{ seq: 1001 }, { seq: 1002 }], next: 1002 });
  expect(scene.events({ agent: "bo" }).events).toMatchObject([{ type: "agent.spawned" }]);
});

test.each([
  ["offer", { agent: "anne", body: { kind: "Wave" } }, "notFound", 'did you mean "ann"'],
  ["offer", ann({ kind: "Wav" }), "invalid", 'kind: no interrupt kind "Wav"; did you mean "Wave"'],
  ["offer", ann({ kind: "Wave", tier: "frim" }), "invalid", '"firm"'],
  ["offer", ann({ kind: "Wave", target: "wel" }), "invalid", 'did you mean "well"'],
  ["offer", ann({ kind: "Wave", marks: "well" }), "invalid", "has no `marks`"],
  ["offerToGroup", { body: { kind: "Wave", agents: ["ann", "nobody"] } }, "invalid", "agents[1]"],
  ["offerToGroup", { body: { kind: "Wave" } }, "invalid", "`agents` or `near`"],
  [
    "patchAgent",
    ann({ blackboard: { met: 1, mett: 2 } }),
    "invalid",
    'blackboard.mett: no blackboard key "mett"; did you mean "met"',
  ],
  ["patchAgent", ann({ paused: true, needs: { hungr: 1 } }), "invalid", 'did you mean "hunger"'],
  ["patchAgent", ann({ needs: { hunger: 2 } }), "invalid", "needs.hunger"],
  ["patchScene", { body: { shared: { wether: 1 } } }, "invalid", 'did you mean "weather"'],
  ["putAgent", ann({ archetype: "persn" }), "invalid", 'did you mean "person"'],
  ["putAgent", { agent: "well", body: { archetype: "person" } }, "conflict", "well"],
  ["putEntity", { entity: "ann", body: { at: [0, 0] } }, "conflict", "ann"],
  ["patchEntity", { entity: "well", body: { at: [1] } }, "invalid", "at"],
  ["removeEntity", { entity: "wel" }, "notFound", 'did you mean "well"'],
  ["plug", { agent: "ann", socket: "hand", body: { goTo: "wel" } }, "invalid", 'did you mean "well"'],
  ["joinQueue", { entity: "well", customer: "ann" }, "invalid", "servicePoint"],
  ["report", { order: "nine", body: { outcome: "success" } }, "notFound", "nine"],
])("%s with %j is refused as %s, and changes nothing", (type, command, kind, message) => {
  expect(street(world).refusal(type, command)).toMatchObject({ kind, message: expect.stringContaining(message) });
});

test("an agent's view can be put back, with its values, its own plugs and its pause", () => {
  const world = {
    blackboard: { coins: 0 },
    interrupts: { kinds: { Wave: {} } },
    needs: { hunger: { level: 0.1 } },
    jobs: { work: { duties: [{ steps: [{ socket: "hand" }] }] } },
  };
  const play = sceneOf(withAnn(world)).set({ coins: 7 }).plug("hand", { play: "juggle", for: 9 }).advance(1).pause();
  const view = play.agent();
  const { agent } = play.answer("putAgent", { agent: "ann", body: { ...view, at: [3, 4] } });
  expect(agent).toMatchObject({ at: [3, 4], paused: true, needs: view.needs, blackboard: view.blackboard });
  expect(play.pause(false).advance(1).agent().action.name).toBe("juggle");
  expect(play.answer("putAgent", { agent: "bo", body: { ...view, id: "bo" } }).created).toBe(true);
  expect(play.refusal("putAgent", { agent: "al", body: { archetype: "person", behaviour: "work" } }).message).toContain(
    "behaviour",
  );
});
