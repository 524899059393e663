import { expect, test } from "vitest";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";

const world = loadWorld({
  interrupts: { maxConcurrent: 1, kinds: { Wave: {} } },
  reactions: [{ on: "Wave", steps: [{ play: "wave", for: 9 }] }],
  archetypes: { person: {} },
  agents: [{ id: "ann", archetype: "person" }],
});
const offer = (scene) => scene.apply({ type: "offer", agent: "ann", body: { kind: "Wave" } });

test("a lease granted after the checkpoint still counts against the cap after a rollback", () => {
  const scene = Scene.create(world);
  expect(offer(scene).accepted).toBe(true);
  const past = scene.advance(1).checkpoint();
  scene.advance(10).apply({ type: "setLeases", count: 1 });

  scene.rollBack(world, past);
  expect(scene.agent("ann").interrupt).toBeNull();
  expect(offer(scene)).toMatchObject({ accepted: false, reason: "GlobalCapReached" });
});
