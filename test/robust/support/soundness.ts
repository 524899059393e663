import assert from "node:assert/strict";
import { Refusal } from "../../../src/core/refusal.ts";
import { Scene } from "../../../src/scene/scene.ts";

/** What `action` gives, or undefined if it is refused with a reason. Any other throw would be a 500. */
export function unlessRefused(action) {
  try {
    return action() ?? null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    assert.doesNotMatch(error.message, /^$|\[object |undefined|NaN/);
    return undefined;
  }
}

/** JSON would store such a number as null. */
function refuseNonFinite(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`${key} is ${value}`);
  return value;
}

/** Everything that can be read of a scene, as a client would get it. */
function readingOf(scene: Scene) {
  const { agents } = scene.agents();
  // A restart wakes everyone, which moves the time of an idle agent's last election.
  const whys = agents.slice(0, 20).map(({ id }) => ({ ...scene.why(id), election: null }));
  const parts = [scene.summary(), agents, whys, scene.entities(), scene.orders(), scene.interrupts(), scene.save()];
  return JSON.parse(JSON.stringify([...parts, scene.keptEvents()], refuseNonFinite));
}

/** A sound scene runs, can be read, goes on the same after a restart, and loads its own save. */
export function expectSound(scene: Scene, ticks = 20): void {
  const restarted = Scene.restore(scene.world, scene.checkpoint(), { events: scene.keptEvents(), log() {} });
  for (const each of [scene, restarted]) each.advanceTo(each.tick + ticks);
  assert.deepEqual(readingOf(restarted), readingOf(scene));
  restarted.apply({ type: "loadSave", body: JSON.parse(JSON.stringify(scene.save())) });
  restarted.advanceTo(restarted.tick + 2);
}
