import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "vitest";
import { loadWorld } from "../../src/world/load.ts";
import { scriptWithPeers as script } from "./commands.ts";
import { checkEvents, checkHoldings } from "./invariants.ts";
import { Playing, runs } from "./play.ts";
import { extensions, world } from "./worlds.ts";

const forAnyScene = (count, holds) =>
  fc.assert(
    fc.property(world, script, (document, commands) => holds(loadWorld(document, extensions), commands)),
    runs(count),
  );

test("sleeping agents give the same events as agents updated on every tick", () => {
  forAnyScene(120, (world, script) => {
    assert.deepEqual(
      new Playing(world).play(script).outcome,
      new Playing(world, { everyTick: true }).play(script).outcome,
    );
  });
});

test("a checkpoint and restore at every tick changes nothing", () => {
  forAnyScene(40, (world, script) => {
    assert.deepEqual(
      new Playing(world).play(script, (playing) => playing.restart()).outcome,
      new Playing(world).play(script).outcome,
    );
  });
});

test("each start has one end, nothing outlives its holder, the cap holds, and looking changes nothing", () => {
  forAnyScene(30, (world, script) => {
    const isCapElsewhere = script.some(({ command }) => command.required || command.type === "leasedOffer");
    const watched = new Playing(world).play(script, ({ scene }) => {
      checkHoldings(scene);
      const { active, maxConcurrent } = scene.summary().interrupts;
      assert.ok(isCapElsewhere || active <= maxConcurrent);
    });
    checkEvents(watched.scene, watched.events);
    assert.deepEqual(watched.outcome, new Playing(world).play(script).outcome);
  });
});

test("a live update to any other world leaves a sound scene that sleeps and restores exactly", () => {
  const parts = [
    "jobs",
    "schedules",
    "rules",
    "needs",
    "behaviours",
    "reactions",
    "mappings",
    "archetypes",
    "entities",
    "interrupts",
    "map",
  ];
  fc.assert(
    fc.property(
      world,
      world,
      fc.subarray(parts),
      fc.constantFrom(0.1, 0.1, 0.25),
      script,
      (first, other, edited, tick, commands) => {
        // Entities name their maps, so those are edited together.
        const ground = ["map", "maps", "entities"];
        const hasCellar = first.maps || other.maps;
        const taken = edited.flatMap((part) => (hasCellar && ground.includes(part) ? ground : part));
        const body = {
          ...first,
          ...Object.fromEntries(taken.map((part) => [part, other[part]])),
          clock: { mode: "manual", tick },
        };
        const edit = { command: { type: "updateWorld", body, force: true }, seconds: 0.5 };
        const whole = commands.toSpliced(commands.length >> 1, 0, edit);
        const world = loadWorld(first, extensions);
        const sleeping = new Playing(world).play(whole);
        checkHoldings(sleeping.scene);
        checkEvents(sleeping.scene, sleeping.events);
        assert.deepEqual(
          sleeping.outcome,
          new Playing(world, { everyTick: true }).play(whole, (playing) => playing.restart()).outcome,
        );
      },
    ),
    runs(30),
  );
});

test("an update that changes no step disturbs nobody", () => {
  forAnyScene(30, (world, script) => {
    const edit = {
      command: { type: "updateWorld", body: { ...world.document, animations: { unused: 1 } } },
      seconds: 0,
    };
    const updated = new Playing(world).play(script.toSpliced(3, 0, edit));
    assert.deepEqual(updated.answers[3].restarted, []);
    assert.deepEqual(updated.events, new Playing(world).play(script).events);
  });
});

test("a save loads whole, and the scene goes on from it", () => {
  forAnyScene(30, (world, script) => {
    const save = JSON.parse(JSON.stringify(new Playing(world).play(script).scene.save()));
    const loaded = new Playing(world);
    loaded.scene.apply({ type: "loadSave", body: save });
    assert.deepEqual(JSON.parse(JSON.stringify(loaded.scene.save())), save);
    checkHoldings(loaded.play(script).scene);
  });
});
