import fc from "fast-check";
import { expect, test } from "vitest";
import { Scene } from "../../../src/scene/scene.ts";
import { loadWorld } from "../../../src/world/load.ts";
import { busyInn, extensions, inn, innCommands } from "../support/inn.ts";
import { expectSound, unlessRefused } from "../support/soundness.ts";
import { damaged, runs } from "./damage.ts";

function innAfter(commands) {
  const scene = busyInn();
  for (const command of commands) scene.apply(command);
  return scene;
}

function expectRefusedOrSound(scene, command) {
  const [before, { seq }] = [scene.checkpoint(), scene];
  if (unlessRefused(() => scene.apply(command)) !== undefined) expectSound(scene);
  else expect([scene.checkpoint(), scene.seq]).toEqual([before, seq]);
}

test("what is damaged below is sound when whole", () => {
  expectSound(innAfter(innCommands), 600);
});

test("a damaged world is refused, or runs soundly", () => {
  const property = fc.property(damaged(inn), ({ document }) => {
    const world = unlessRefused(() => loadWorld(document, extensions));
    if (world) expectSound(Scene.create(world, { log() {} }).advance(6), 100);
  });
  fc.assert(property, runs(100));
});

test("a damaged live update is refused and changes nothing, or leaves the scene sound", () => {
  const property = fc.property(damaged(inn), fc.boolean(), ({ document: body }, force) =>
    expectRefusedOrSound(innAfter(innCommands), { type: "updateWorld", body, force }),
  );
  fc.assert(property, runs(60));
});

test("a damaged command is refused and changes nothing, or leaves the scene sound", () => {
  const commands = innCommands.map((command, i) => fc.tuple(fc.constant(i), damaged(command, [innCommands, inn])));
  const property = fc.property(fc.noBias(fc.oneof(...commands)), ([i, { document: command }]) =>
    expectRefusedOrSound(innAfter(innCommands.slice(0, i)), command),
  );
  fc.assert(property, runs(300));
});

test("a damaged save is refused and changes nothing, or leaves the scene sound", () => {
  const save = innAfter(innCommands).advance(1).save();
  const property = fc.property(damaged(save), ({ document: body }) =>
    expectRefusedOrSound(busyInn(), { type: "loadSave", body }),
  );
  fc.assert(property, runs(100));
});
