import { expect, test } from "vitest";
import { Mirror } from "../../src/client/live/mirror.ts";
import { agent, entity, frame, order, snapshot, WALK } from "./messages.ts";

function mirrorOf(...messages) {
  const mirror = new Mirror();
  for (const message of messages) mirror.apply(message);
  return mirror;
}

test("a snapshot replaces everything", () => {
  const mirror = mirrorOf(
    snapshot({ agents: [agent("mara")], entities: [entity("shelf")], orders: [order("o1")] }),
    snapshot({ agents: [agent("odo")], epoch: "second", seq: 9 }),
  );
  expect([...mirror.agents.keys(), ...mirror.entities.keys(), ...mirror.orders.keys()]).toEqual(["odo"]);
  expect(mirror).toMatchObject({ epoch: "second", seq: 9 });
});

test("a patch replaces fields, null included, and merges only the blackboard's own keys", () => {
  const before = agent("mara", { walk: WALK, blackboard: { coins: 3, met: { ana: 1 } } });
  const patch = [{ id: "mara", walk: null, blackboard: { met: { bo: 1 } } }];
  const mirror = mirrorOf(snapshot({ agents: [before] }), frame({ agents: { patch } }));
  expect(mirror.agents.get("mara")).toEqual(agent("mara", { blackboard: { coins: 3, met: { bo: 1 } } }));
  expect(before.blackboard.met).toEqual({ ana: 1 });
});

test("a frame removes, then puts, then patches", () => {
  const entities = { patch: [{ id: "door", facing: 90 }], put: [entity("door")], remove: ["door", "apple"] };
  const mirror = mirrorOf(
    snapshot({ entities: [entity("door", { radius: 2 }), entity("apple")] }),
    frame({ entities }),
  );
  expect([...mirror.entities.values()]).toEqual([entity("door", { facing: 90 })]);
});

test("a key named __proto__ is only a key", () => {
  const patch = [{ id: "mara", blackboard: JSON.parse('{"__proto__":{"rich":true}}') }];
  const { blackboard } = mirrorOf(snapshot({ agents: [agent("mara")] }), frame({ agents: { patch } })).agent("mara");
  expect(Object.keys(blackboard)).toEqual(["__proto__"]);
  expect(blackboard.rich).toBeUndefined();
});

test("an agent walks and grows hungry through frames that do not name it", () => {
  const levels = { hunger: { level: 0.5, since: 0, perTick: 0.001 } };
  const mirror = mirrorOf(snapshot({ agents: [agent("mara", { walk: WALK, levels })] }), frame({ tick: 50 }));
  expect(mirror.agent("mara")).toEqual({ id: "mara", at: [4, 1], facing: 90, needs: { hunger: 0.55 }, blackboard: {} });
});
