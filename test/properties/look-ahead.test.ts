import fc from "fast-check";
import { expect, test } from "vitest";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { extensions, world } from "./worlds.ts";

const TICKS = 60;
const type = fc.constantFrom("action.ended", "interrupt.accepted", "order.issued", "emitted");

function recorded(document) {
  const heard = [];
  const scene = Scene.create(loadWorld(document, extensions), { log: (line) => heard.push(line) });
  scene.listen((event) => heard.push(event));
  return { scene, heard };
}

test("looking ahead finds the tick of the next wanted event, and changes nothing that follows", () => {
  const property = fc.property(world, type, fc.nat(20), (document, wanted, from) => {
    const [looking, plain] = [recorded(document), recorded(document)];
    for (const { scene } of [looking, plain]) scene.advanceTo(from);
    const found = looking.scene.lookAhead(TICKS, Infinity, (event) => event.type === wanted);
    expect([looking.scene.tick, looking.scene.keptEvents()]).toEqual([from, plain.scene.keptEvents()]);

    const past = plain.heard.length;
    for (const { scene } of [looking, plain]) scene.advanceTo(TICKS);
    const next = plain.heard.slice(past).find((event) => event.type === wanted);
    expect(found).toBe(next ? plain.scene.ticksIn(next.t) : TICKS);
    expect(looking.heard).toEqual(plain.heard);
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 20) });
});
